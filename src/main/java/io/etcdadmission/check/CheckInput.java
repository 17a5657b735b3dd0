package io.etcdadmission.check;

import io.etcdadmission.source.repository.Baseline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * What a check reads.
 *
 * @param excludes takes one of the paths, and a path below it
 * @param renders whether kustomize's overlays are built
 */
public record CheckInput(
        List<String> paths,
        BiPredicate<Path, Path> excludes,
        Optional<Baseline.Since> since,
        List<String> oldPaths,
        boolean renders) {}
