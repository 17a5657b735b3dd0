package io.etcdadmission.cli;

import io.etcdadmission.policy.kubernetes.Syntax;
import picocli.CommandLine.ITypeConverter;

/** Refuses what can be no namespace, as an unset variable in a script would otherwise check the wrong one. */
final class NamespaceName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
        if (!Syntax.DNS_LABEL.accepts(text)) {
            throw Choices.isNot(text, "a namespace; use a-z, 0-9 and '-'");
        }
        return text;
    }
}
