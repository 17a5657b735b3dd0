package io.etcdadmission.policy;

import java.util.List;

/**
 * A rule from the policy file, with what its author wrote.
 *
 * @param text has the expression as what the rule checks, and the message as why
 * @param namespaces empty for all of them
 */
public record CustomRule(Rule rule, RuleText text, List<Form> forms, List<Glob> namespaces) {}
