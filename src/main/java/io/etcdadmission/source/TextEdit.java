package io.etcdadmission.source;

/** Replaces the characters of a {@link SourceText} from {@code start} up to, but not including, {@code end}. */
public record TextEdit(int start, int end, String text) {}
