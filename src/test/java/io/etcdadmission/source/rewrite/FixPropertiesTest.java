package io.etcdadmission.source.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Repairs;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every fix. {@code -Dfix.cases=N} tries more seeds. */
class FixPropertiesTest {
    @TempDir
    Path folder;

    private final Set<String> operations = new HashSet<>();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("fix.cases", 250));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFixRemovesItsFindingAndAddsNoDenial(int seed) throws Exception {
        FaultyClusters clusters = new FaultyClusters(new Random(seed));
        JsonNode cluster = clusters.next();
        List<JsonNode> before = findingsOf(cluster, clusters.version);

        for (JsonNode finding : before.stream().filter(one -> one.has("fix")).toList()) {
            JsonNode patched = JsonPatch.fromJson(finding.at("/fix/patch")).apply(cluster);
            List<JsonNode> after = findingsOf(patched, clusters.version);
            Path old = Files.writeString(
                    Files.createDirectories(folder.resolve("old")).resolve("etcd.json"), cluster.toString());
            List<JsonNode> asUpdate = findingsOf(patched, clusters.version, "--old=" + old);

            Predicate<JsonNode> isAlike = other -> problemOf(other).equals(problemOf(finding));
            assertThat(after.stream().filter(isAlike))
                    .as("%s in %s", finding, cluster)
                    .hasSize((int) before.stream().filter(isAlike).count() - 1);
            assertThat(Stream.concat(denials(after), denials(asUpdate)))
                    .as("%s in %s", finding, cluster)
                    .isSubsetOf(denials(before).toList());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFileBecomesThePatchedObjectsAndKeepsAllElse(int seed) throws Exception {
        Random random = new Random(seed);
        FaultyClusters clusters = new FaultyClusters(random);
        List<ObjectNode> objects =
                Stream.generate(clusters::next).limit(1 + random.nextInt(2)).toList();
        boolean isJson = random.nextInt(5) == 0;
        boolean guesses = random.nextBoolean();
        Typist typist = new Typist(random, isJson, clusters.faulty);
        objects.forEach(typist::document);
        Charset charset =
                List.of(UTF_8, UTF_8, UTF_8, StandardCharsets.UTF_16LE).get(random.nextInt(4));
        String mark = !charset.equals(UTF_8) || random.nextInt(4) == 0 ? "\ufeff" : "";
        String newline = random.nextInt(3) == 0 ? "\r\n" : "\n";
        Path file = Files.write(
                folder.resolve("etcd.yaml"), (mark + typist.text().replace("\n", newline)).getBytes(charset));
        String[] fix = ("check --forms=all --fix --etcd-version=" + clusters.version
                        + (guesses ? " --unsafe-fixes" : ""))
                .split(" ", -1);

        CommandRun run = CommandRun.of(fix, file);

        String text = Files.readString(file, charset);
        String story = typist.text() + "\nbecame\n" + text + run;
        assertThat(run.exitCode()).as(story).isLessThan(2);
        List<JsonNode> expected = new ArrayList<>();
        for (ObjectNode object : objects) {
            expected.add(patchedToTheEnd(object, clusters.version, guesses));
        }
        assertThat(parsed(text.substring(mark.length()), isJson)).as(story).isEqualTo(expected);
        assertThat(text)
                .as(story)
                .startsWith(mark)
                .containsSubsequence(typist.untouchable().stream()
                        .flatMap(this::betweenInsertions)
                        .map(piece -> piece.replace("\n", newline))
                        .toList());
        assertThat(text.replace(newline, "")).as(story).doesNotContain("\n", "\r");
        assertThat(CommandRun.of(fix, file).err()).as(story).contains("made 0 changes");
        assertThat(Files.readString(file, charset)).isEqualTo(text);
    }

    @Test
    void theRepairsOfEveryRulesCasesRemoveTheirFindings() {
        Set<String> repaired = new TreeSet<>();
        RuleFixture.all().filter(fixture -> !fixture.deletes()).forEach(fixture -> {
            Policy policy = Forms.CATALOG.policy(fixture.settings());
            Write write = fixture.write();
            Repairs repairs = new Repairs(
                    policy,
                    write,
                    true,
                    field -> Optional.of(write.object().written(field).asText()));
            repairs.findings()
                    .forEach(finding -> repairs.attempt(finding).repair().ifPresent(repair -> {
                        ObjectNode patched = (ObjectNode) assertDoesNotThrow(() -> JsonPatch.fromJson(repair.patch()
                                        .guarded(finding.field(), fixture.object())
                                        .toJson())
                                .apply(fixture.object()));
                        ClusterDocument document = Fixtures.document(patched);
                        List<Finding> after = policy.survey(
                                write.with(document, fixture.stored() == null ? document : write.stored()), 1000);

                        assertThat(after.stream()
                                        .filter(other -> other.problem().equals(finding.problem()))
                                        .count())
                                .as("%s", fixture)
                                .isLessThan(repairs.findings().stream()
                                        .filter(other -> other.problem().equals(finding.problem()))
                                        .count());
                        assertThat(new Verdict(after, List.of()).denials())
                                .as("%s", fixture)
                                .hasSizeLessThanOrEqualTo(new Verdict(repairs.findings(), List.of())
                                        .denials()
                                        .size());
                        repaired.add(finding.rule());
                    }));
        });

        assertThat(repaired)
                .contains(
                        "container-command",
                        "field-type",
                        "flag-env-conflict",
                        "flag-value",
                        "size-range",
                        "version-tag")
                .hasSizeGreaterThan(20);
    }

    /** A new entry may go in at the end of a line, before a closing bracket or a comma, and an emptied list gets brackets after its colon. */
    private Stream<String> betweenInsertions(String piece) {
        if (!operations.contains("add") && !operations.contains("remove")) {
            return Stream.of(piece);
        }
        return Stream.of(piece.split("(?<=\n)|(?=[\\]},\n])|(?<=[:\\[{])|(?= +#)", -1))
                .filter(part -> !part.isEmpty());
    }

    /** Applies the patches of check's JSON with the library, one at a time and the safe ones first. */
    private JsonNode patchedToTheEnd(JsonNode object, String version, boolean guesses) throws Exception {
        Optional<JsonNode> fix = findingsOf(object, version).stream()
                .map(finding -> finding.path("fix"))
                .filter(one -> one.has("safe") && (guesses || one.get("safe").booleanValue()))
                .min(Comparator.comparing(one -> !one.get("safe").booleanValue()));
        fix.ifPresent(one -> operations.addAll(one.get("patch").findValuesAsText("op")));
        return fix.isEmpty()
                ? Fixtures.json(object.toString())
                : patchedToTheEnd(JsonPatch.fromJson(fix.get().get("patch")).apply(object), version, guesses);
    }

    private static List<JsonNode> parsed(String text, boolean isJson) throws IOException {
        if (isJson) {
            return Fixtures.MAPPER
                    .readerFor(JsonNode.class)
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .<JsonNode>readValues(text)
                    .readAll();
        }
        return Stream.of(text.split("(?m)^---", -1))
                .filter(document -> !document.isBlank())
                .map(document -> Fixtures.json(Fixtures.yaml(document).toString()))
                .toList();
    }

    private List<JsonNode> findingsOf(JsonNode object, String version, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("etcd.json"), object.toString());
        return CommandRun.of("check", "--forms=all", "--etcd-version=" + version, "-o=json", more, file)
                .json()
                .requiredAt("/results/0/findings")
                .valueStream()
                .toList();
    }

    private static Stream<String> denials(List<JsonNode> findings) {
        return findings.stream()
                .filter(finding -> finding.get("action").asText().equals("deny"))
                .map(FixPropertiesTest::problemOf);
    }

    private static String problemOf(JsonNode finding) {
        return finding.get("rule").asText() + ": "
                + finding.get("message").asText().split("; ", 2)[0];
    }
}
