package io.etcdadmission.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Defaulter;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

/** The rules' fixtures, sent through both hooks in turn as the API server would, and through the command check. */
class SameVerdictTest extends HookSlice {
    private static final String ALLOWED_DEFAULT = "mirror.example/etcd";

    @TempDir
    Path folder;

    static Stream<RuleFixture> writes() {
        return RuleFixture.all().filter(fixture -> fixture.reachesTheHooks() && !fixture.deletes());
    }

    @ParameterizedTest
    @MethodSource("writes")
    void theRulesTheHooksAndCheckAgree(RuleFixture fixture) throws Exception {
        List<Object> arguments = new ArrayList<>(List.of("check", "-o=json", write("new.json", fixture.object())));
        if (fixture.stored() != null) {
            arguments.add("--old=" + write("old.json", fixture.stored()));
        }
        if (!fixture.hasTheDefaultPolicy()) {
            arguments.add("--policy=" + applyPolicyOf(fixture));
            arguments.add("--profile=" + fixture.settings().profile());
        }
        // The API server would prune or refuse an unknown field before any hook saw it.
        arguments.add("--allow-unread");
        CommandRun check = CommandRun.of(arguments.toArray());
        Predicate<String> ofTheHooks = finding -> !finding.endsWith("[field-unknown]");
        List<String> denials = check.denials().stream().filter(ofTheHooks).toList();
        List<String> warnings = Stream.concat(
                        check.remarks("findings", "warn").stream(), check.remarks("notes", "warn").stream())
                .filter(ofTheHooks)
                .toList();

        ObjectNode review = fixture.review();
        JsonNode mutation = mutate(review);
        JsonNode last = mutation;
        Set<String> shown = new LinkedHashSet<>(warnings(mutation));
        if (allowed(mutation)) {
            review.withObject("/request")
                    .set("object", JsonPatch.fromJson(patch(mutation)).apply(fixture.object()));
            last = validate(review);
            shown.addAll(warnings(last));
        }

        assertThat(check.err()).isEmpty();
        assertThat(denials).isEqualTo(causes(last));
        // What the webhook warns about as unread, check counts.
        Map<Boolean, List<String>> byUnread =
                shown.stream().collect(Collectors.partitioningBy(warning -> warning.endsWith("[settings-unread]")));
        assertThat(check.json().at("/summary/unread").asInt())
                .isGreaterThanOrEqualTo(byUnread.get(true).size());
        assertThat(warnings).containsExactlyInAnyOrderElementsOf(byUnread.get(false));
        assertThat(check.exitCode()).isEqualTo(check.denials().isEmpty() ? 0 : 1);
        // A fixture states what its rule makes of the object as it is, so a default or a wrong type can overtake it.
        boolean isJudgedAsWritten = allowed(mutation)
                ? patch(mutation)
                        .valueStream()
                        .noneMatch(edit -> edit.get("path").asText().startsWith("/spec"))
                : fixture.rule().equals("field-type");
        if (isJudgedAsWritten) {
            Predicate<String> ofTheRule = finding -> finding.endsWith("[" + fixture.rule() + "]");
            assertThat(denials.stream().filter(ofTheRule)).containsExactlyInAnyOrderElementsOf(fixture.denials());
            assertThat(shown.stream().filter(ofTheRule)).containsExactlyInAnyOrderElementsOf(fixture.warnings());
        }
    }

    /** Gives the hooks the fixture's policy, and returns it as a file. */
    private Path applyPolicyOf(RuleFixture fixture) throws IOException {
        Settings given = fixture.settings();
        Policy policy = Forms.CATALOG.policy(new Settings(
                given.profile(),
                new Defaulter.ImageDefaults(Optional.empty(), Optional.of(ALLOWED_DEFAULT)),
                Map.of(),
                List.of(),
                given.allowedRepositories(),
                given.waiverGroups(),
                given.forms(),
                List.of(),
                List.of()));
        ReviewFrame frame = new ReviewFrame(Fixtures.MAPPER, Fixtures.READER, policy);
        mvc = MockMvcBuilders.standaloneSetup(
                        new MutatingController(frame, new MutatingAdmit(policy)),
                        new ValidatingController(frame, new ValidatingAdmit(policy, Optional.empty())))
                .build();
        return write(
                "policy.yaml",
                Fixtures.MAPPER.valueToTree(
                        given.allowedRepositories().isEmpty()
                                ? Map.of("forms", List.of(fixture.form().name()))
                                : Map.of(
                                        "forms",
                                        List.of(fixture.form().name()),
                                        "defaults",
                                        Map.of("repository", ALLOWED_DEFAULT),
                                        "allowedRepositories",
                                        given.allowedRepositories().stream()
                                                .map(Glob::toString)
                                                .toList())));
    }

    private Path write(String name, JsonNode content) throws IOException {
        return Files.writeString(folder.resolve(name), content.toPrettyString());
    }
}
