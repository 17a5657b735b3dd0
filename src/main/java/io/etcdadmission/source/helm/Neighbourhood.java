package io.etcdadmission.source.helm;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.RepositoryFolder;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What a release can refer to. */
public interface Neighbourhood {
    /** Looks for an object in the input. */
    Optional<Manifest> find(String kind, String namespace, String name);

    /** The folder that the release is written in. */
    RepositoryFolder folder();

    /** The folder of a chart in this repository. */
    default RepositoryFolder localChart(String path) {
        return findChart(path)
                .orElseThrow(
                        () -> Unrendered.outOfReach(
                                "this repository has no chart at " + quoted(path),
                                "correct the path or, if the chart is in another repository, pipe the output of helm template to check"));
    }

    default Optional<RepositoryFolder> findChart(String path) {
        return folder().top()
                .folder(StringUtils.stripStart(path, "/"))
                .filter(found -> found.find(Charts.FILE).isPresent());
    }
}
