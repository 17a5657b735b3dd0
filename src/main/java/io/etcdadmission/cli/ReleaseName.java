package io.etcdadmission.cli;

import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Release;
import picocli.CommandLine.ITypeConverter;

/** Reads a release of etcd from the command line. */
final class ReleaseName implements ITypeConverter<Release> {
    @Override
    public Release convert(String text) {
        return Versions.releaseOfTag(text.strip())
                .orElseThrow(() -> Choices.isNot(text, "a release of etcd 3; write one such as 3.6.5 or 3.6"));
    }
}
