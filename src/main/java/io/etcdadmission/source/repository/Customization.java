package io.etcdadmission.source.repository;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.Sets;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Step;
import io.etcdadmission.text.Names;
import io.etcdadmission.text.UserText;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * The patches, replacements and images that a kustomization, Flux or Argo CD applies to some files.
 *
 * @param file where they are written
 */
record Customization(Path file, JsonNode json, Predicate<Path> reaches) {
    // A name of one word, such as proxy, counts only as a flag or a variable.
    private static final Pattern WORD =
            Pattern.compile("ETCD_\\w{3,63}|(?<=--)[a-z]{3,20}\\b(?!-)|[a-z][a-z0-9]{1,20}-[a-z0-9-]{2,60}");
    private static final Pattern SETS_AN_IMAGE =
            Pattern.compile("\"image\":\"[^\"]*etcd|[/.]image\"|ImageTagTransformer|/spec/version\"");
    private static final Pattern LIST_ENTRY = Pattern.compile("\\d+|\\*|\\[.*]");

    /** Why an edit of the object would change what this makes of it, in words that follow "as". */
    Optional<String> obstacleTo(JsonNode object, Patch edit) {
        Set<String> before = flagsIn(object.toString());
        Set<String> after = flagsIn(edit.appliedTo(object).toString());
        Set<String> added = Sets.difference(after, before);
        Optional<Release> upgrade = edit.steps().stream()
                .filter(step -> List.of("image", "version", "imageTag").contains(step.leaf()))
                .map(step -> StringUtils.substringAfterLast(":" + step.value().asText(), ':'))
                .flatMap(tag -> Versions.releaseOfTag(tag).stream())
                .findFirst();
        List<String> texts = new ArrayList<>(List.of(generatedSettings()));
        for (JsonNode entry : entriesOf("patches", "patchesJson6902", "patchesStrategicMerge", "replacements")) {
            Optional<Path> own = fileOf(entry);
            List<JsonNode> content =
                    own.map(path -> OverlayPatches.documentsOf(path).toList()).orElseGet(() -> inline(entry));
            if (!mayTarget(entry.path("target"), object)
                    || content.stream().noneMatch(part -> mayBeFor(part, object))) {
                continue;
            }
            String patch = "the patch in " + shown(own.orElse(file));
            if (content.stream()
                    .flatMap(Customization::pathsIn)
                    .anyMatch(path -> edit.steps().stream().anyMatch(step -> shifts(step, path)))) {
                return Optional.of(
                        patch
                                + " finds its entry by position or by this name, and would then miss it; change both files by hand");
            }
            texts.add(content.toString());
        }
        return obstacleIn(String.join("\n", texts), added, Sets.symmetricDifference(before, after), upgrade)
                .map(reason -> shown(file) + " " + reason + "; change both files by hand");
    }

    /** What the overlay adds to the object is only searched for words, so any doubt counts against the edit. */
    private Optional<String> obstacleIn(
            String text, Set<String> added, Set<String> changed, Optional<Release> upgrade) {
        Set<String> own = flagsIn(text);
        if (upgrade.filter(release -> own.stream()
                        .anyMatch(flag -> FlagTable.of(release).named(flag).isEmpty()))
                .isPresent()) {
            return Optional.of("has a setting that the new release lacks");
        }
        if (added.isEmpty()) {
            return Optional.empty();
        }
        // etcd exits if it gets a setting under both its old and its new name.
        if (!Collections.disjoint(own, changed) || text.contains("envFrom")) {
            return Optional.of("may have this setting too");
        }
        boolean mayChangeImage = SETS_AN_IMAGE.matcher(text).find()
                || entriesOf("images").stream().anyMatch(image -> lacksAny(image, added));
        return mayChangeImage
                ? Optional.of("may run another release of etcd, which lacks the new setting")
                : Optional.empty();
    }

    /** The text of the generators and transformers, with that of the files that they name. */
    private String generatedSettings() {
        List<JsonNode> entries = entriesOf("configMapGenerator", "secretGenerator", "transformers");
        return entries
                + entries.stream()
                        .flatMap(entry -> entry.isTextual()
                                ? Stream.of(entry)
                                : entry.path("envs").valueStream())
                        .flatMap(entry -> fileOf(entry).stream())
                        .map(path -> Uncheck.get(() -> Files.readString(path, StandardCharsets.ISO_8859_1)))
                        .collect(joining("\n"));
    }

    private List<JsonNode> entriesOf(String... keys) {
        return Kustomization.entriesOf(json, keys).toList();
    }

    private Optional<Path> fileOf(JsonNode entry) {
        File named = new File(
                file.toFile().getParentFile(),
                entry.isTextual() ? entry.asText() : entry.path("path").asText());
        return named.isFile() ? Optional.of(named.toPath()) : Optional.empty();
    }

    private static List<JsonNode> inline(JsonNode entry) {
        JsonNode text = entry.isTextual() ? entry : entry.path("patch");
        try {
            return List.of(text.isTextual() ? new YAMLMapper().readTree(text.asText()) : entry);
        } catch (JsonProcessingException kustomizeRefusesItToo) {
            return List.of();
        }
    }

    /** A name may be a pattern, or have the prefix of a kustomization in between. */
    private static boolean mayTarget(JsonNode target, JsonNode object) {
        String kind = target.path("kind").asText();
        String name = target.path("name").asText();
        return (!StringUtils.isAlpha(kind) || kind.equals(object.path("kind").asText()))
                && (!Names.isDnsLabel(name)
                        || name.contains(Fields.NAME.in(object).asText()));
    }

    private static boolean mayBeFor(JsonNode patch, JsonNode object) {
        return !patch.has("kind") || patch.get("kind").equals(object.get("kind"));
    }

    /** The places that a JSON Patch or a replacement names. */
    private static Stream<List<String>> pathsIn(JsonNode patch) {
        Stream<String> pointers = patch.isArray()
                ? patch.valueStream()
                        .flatMap(op -> Stream.of(
                                op.path("path").asText(), op.path("from").asText()))
                : Stream.empty();
        Stream<String> dotted = Stream.concat(
                        patch.findValues("fieldPaths").stream().flatMap(JsonNode::valueStream),
                        patch.findValues("fieldPath").stream())
                .map(JsonNode::asText);
        return Stream.concat(
                pointers.map(path -> List.of(StringUtils.split(path, '/'))),
                dotted.map(path -> List.of(StringUtils.split(path, '.'))));
    }

    private static boolean shifts(Step step, List<String> path) {
        int last = step.path().size() - 1;
        if (step.op() == Step.Op.REPLACE
                || path.size() <= last
                || !IntStream.range(0, last).allMatch(i -> mayBeSame(step.path().get(i), path.get(i)))) {
            return false;
        }
        return StringUtils.isNumeric(step.leaf())
                ? StringUtils.isNumeric(path.get(last))
                : step.op() != Step.Op.ADD && step.leaf().equals(path.get(last));
    }

    // Another patch may have moved the container.
    private static boolean mayBeSame(String ours, String theirs) {
        return ours.equals(theirs)
                || (StringUtils.isNumeric(ours) && LIST_ENTRY.matcher(theirs).matches());
    }

    private static Set<String> flagsIn(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(word -> word.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(word) : word)
                .filter(word -> FlagTable.inAnyRelease(word).isPresent())
                .collect(toSet());
    }

    /** Argo CD writes an image as one string, with an equals sign before the new name. */
    private static boolean lacksAny(JsonNode image, Set<String> flags) {
        String name = ImageName.parse(
                        StringUtils.substringBefore(image.path("name").asText(image.asText()), '='))
                .repository();
        String tag = image.isTextual()
                ? ImageName.parse(image.asText()).tag()
                : image.path("newTag").asText(image.path("digest").asText());
        return !tag.isEmpty()
                && name.contains("etcd")
                && Versions.releaseOfTag(tag)
                        .filter(release -> flags.stream()
                                .allMatch(flag ->
                                        FlagTable.of(release).named(flag).isPresent()))
                        .isEmpty();
    }

    private static String shown(Path path) {
        Path current = Path.of("").toAbsolutePath();
        Path normal = path.normalize();
        return UserText.oneLine((normal.startsWith(current) ? current.relativize(normal) : normal).toString());
    }
}
