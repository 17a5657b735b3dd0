package io.etcdadmission.apiserver;

import java.util.List;
import java.util.Map;

/** A caller, as Kubernetes knows them. The uid may be empty. */
public record User(String name, String uid, List<String> groups, Map<String, List<String>> extra) {}
