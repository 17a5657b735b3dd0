package io.etcdadmission.policy;

import java.util.List;

/**
 * A rule from the policy file, with what its author wrote.
 *
 * @param namespaces empty for all of them
 */
public record CustomRule(Rule rule, String expression, String fix, List<Form> forms, List<Glob> namespaces) {}
