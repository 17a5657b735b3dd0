package io.etcdadmission.forms.shared;

import io.etcdadmission.etcd.plan.Plan;
import java.util.Map;

/** The plans of a file that can start several members, or one in several ways, by their keys. */
public record PlansOfMembers(Map<String, Plan> byKey) {}
