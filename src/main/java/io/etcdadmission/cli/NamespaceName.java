package io.etcdadmission.cli;

import io.etcdadmission.policy.kubernetes.Syntax;
import picocli.CommandLine.ITypeConverter;

/** Rejects an invalid namespace name. Otherwise a script with an unset variable would check the wrong namespace. */
final class NamespaceName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
        if (!Syntax.DNS_LABEL.accepts(text)) {
            throw Choices.isNot(text, "a namespace; use a-z, 0-9 and '-'");
        }
        return text;
    }
}
