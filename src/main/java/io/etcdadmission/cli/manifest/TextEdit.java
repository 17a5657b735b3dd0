package io.etcdadmission.cli.manifest;

import io.etcdadmission.compatibility.Internal;

/** Replaces the characters of a {@link SourceText} from {@code start} up to, but not including, {@code end}. */
@Internal
public record TextEdit(int start, int end, String text) {}
