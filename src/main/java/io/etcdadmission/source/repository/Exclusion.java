package io.etcdadmission.source.repository;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One pattern of {@code --exclude}, which works much like a line of {@code .gitignore}. */
public final class Exclusion {

    private final List<PathMatcher> matchers;
    private final boolean isBareName;

    /** Fails with a {@code PatternSyntaxException} on an unclosed bracket or brace. */
    public Exclusion(String glob) {
        String pattern = glob.replaceFirst("/+$", "");
        isBareName = !pattern.contains("/");
        String anchored = pattern.replaceFirst("^(?:\\.?/)+", "");
        // In Java's patterns, **/ stands for at least one folder.
        matchers = Stream.of(pattern, anchored, anchored.replaceAll("(?<![^/])\\*\\*/", ""))
                .distinct()
                .map(variant -> FileSystems.getDefault().getPathMatcher("glob:" + variant))
                .toList();
    }

    /** A path matches as the output would show it, or as it is below the argument. So does everything under it. */
    public boolean matches(Path argument, Path below) {
        Path shown = argument.resolve(below).normalize();
        // The folders above an absolute path are no part of the repository.
        Stream<Path> paths =
                shown.isAbsolute() ? Stream.of(shown) : Stream.iterate(shown, Objects::nonNull, Path::getParent);
        return Stream.concat(paths, Stream.of(below))
                .map(path -> isBareName ? path.getFileName() : path)
                .filter(path -> path != null && !path.toString().isEmpty() && !path.endsWith(".."))
                .anyMatch(path -> matchers.stream().anyMatch(matcher -> matcher.matches(path)));
    }
}
