package io.etcdadmission.policy.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Application;
import io.etcdadmission.Fixtures;
import io.etcdadmission.cli.PolicyOptions;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class PolicyFileTest {
    private static final Path EXAMPLE = Path.of("examples/policy.yaml");

    @TempDir
    Path folder;

    @Test
    void theExampleSetsDefaultsActionsAndRepositories() throws IOException {
        Policy policy = policy(Files.readString(EXAMPLE));
        ClusterDocument bare =
                KstoneForm.FORM.read(Fixtures.READER, (ObjectNode) Fixtures.yaml("spec: {size: 1}"), "prod");
        ClusterDocument defaulted =
                policy.mutate(Write.create(KstoneForm.FORM, bare)).defaulted().document();
        assertThat(defaulted.text(KstoneFields.VERSION)).isEqualTo("3.5.33");
        assertThat(defaulted.text(KstoneFields.REPOSITORY)).isEqualTo("mirror.example/etcd");

        String risky = "spec: {size: 1, secure: null, template: null}";
        assertThat(findings(policy, "prod", risky))
                .containsExactly("deny fault-tolerance", "deny repository-allowed", "warn storage-missing");
        assertThat(findings(policy, "dev-a", risky)).containsExactly("deny fault-tolerance", "deny repository-allowed");
    }

    @Test
    void laterNamespaceEntriesWinAndPatternsMatchWholeNames() throws IOException {
        Policy policy = policy("""
                rules: {size-range: warn}
                namespaces:
                  - {match: ["dev-*", "123"], rules: &lax {size-range: ignore}}
                  - {match: [dev-strict], rules: {<<: *lax, size-range: deny}}
                """);
        Function<String, List<String>> in = namespace -> findings(policy, namespace, "spec: {size: 9}");
        assertThat(in.apply("my-dev-a")).containsExactly("warn size-range");
        assertThat(in.apply("dev-")).isEmpty();
        assertThat(in.apply("123")).isEmpty();
        assertThat(in.apply("dev-strict")).containsExactly("deny size-range");
    }

    @Test
    void theProfileFlagWinsOverTheFileAndARulesActionOverBoth() throws IOException {
        String file = "{profile: compatible, rules: {learner-seed: deny}}";
        String faulty = "spec: {size: 4, learners: ['0'], clientPort: 0}";
        assertThat(findings(policy(file), "prod", faulty))
                .containsExactly("deny learner-seed", "warn client-port-range");
        assertThat(findings(policy(file, "--profile=standard"), "prod", faulty))
                .containsExactly("deny learner-seed", "deny client-port-range");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet\n", "---\nrules:\nnamespaces:\n---\n", "{}"})
    void anEmptyFileChangesNothing(String text) throws IOException {
        assertThat(policy(text).settings()).isEqualTo(Forms.DEFAULT_SETTINGS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedOnWindowsReadsTheSame(Charset charset) throws IOException {
        String saved = "\ufeff" + Files.readString(EXAMPLE).replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("saved.yaml"), saved, charset);
        assertThat(new PolicyFile(Forms.CATALOG).read(file))
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> a.toString().equals(b.toString()), Glob.class)
                .isEqualTo(new PolicyFile(Forms.CATALOG).read(EXAMPLE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            profile: standard\\nrule: {}                 | line 2: unknown key "rule"; write rules
            defaults: {tag: a}                           | line 1: defaults: unknown key "tag"; use version, repository
            rules: {tls_off: warn}                       | rules: unknown rule "tls_off"; write tls-off
            rules: {tls-off: off}                        | rules.tls-off: unknown action "off"; use deny, warn, ignore
            rules: {tls-off: }                           | rules.tls-off: expected a single value
            rules: {tls-off: warn, tls-off: deny}        | "tls-off" is given twice
            rules: {field-type: warn}                    | rules.field-type: this rule always denies
            rules: [tls-off]                             | rules: expected name: value pairs
            custom: [{expression: "true"}]               | custom[0]: it has no id; add one
            custom: [{id: a}]                            | custom[0]: it has no expression
            custom: [{id: tls-off, expression: "true"}]  | custom[0].id: the id tls-off is taken
            custom: [{id: a, expression: "true"}, {id: a}] | custom[1].id: the id a is taken
            custom: [{id: "a,b", expression: "true"}]    | cannot be an id
            custom: [{id: a, namespaces: []}]            | custom[0].namespaces: it matches no namespace
            exceptions: [{namespace: a, name: b, rules: [tls-off]}] | exceptions[0]: it has no reason
            exceptions: [{namespace: a, name: "b*"}]     | an exception is for one object
            exceptions: [{namespace: a, name: b, rules: [tls_off]}] | exceptions[0].rules[0]: unknown rule "tls_off"; write tls-off
            exceptions: [{namespace: a, name: b, rules: [field-type]}] | this rule always denies
            exceptions: [{namespace: a, name: b, rules: [tls-off], reason: c, until: 1/3/2027}] | is no date
            exceptions: [{namespace: a, name: b, rules: [tls-off], reason: c, until: 2027-30-01}] | there is no day 2027-30-01
            exceptions: [{namespace: a, name: b, rules: [tls-off], reason: c, until: }] | until: expected a single value
            namespaces: [{match: [a], profile: prod}]    | namespaces[0].profile: unknown profile
            profile: Strict                              | profile: unknown profile "Strict"
            namespaces: [{match: [a], rules: {x: deny}}] | namespaces[0].rules: unknown rule "x"
            namespaces: [{rules: {}}]                    | namespaces[0]: it matches no namespace
            namespaces: [{match: dev}]                   | namespaces[0].match: expected a list
            namespaces: [{match: ["dev-.*"]}]            | namespaces[0].match[0]: "dev-.*" can match no namespace
            allowedRepositories: []                      | an empty list could mean none or any
            allowedRepositories: [mirror.example/]       | can match no repository
            waiverGroups:                                | waiverGroups: expected a list
            defaults: {version: 3.10}                    | defaults.version would be denied: "3.10" is not a semantic version
            defaults: {version: 2.3.8}                   | [version-unsupported]
            defaults: {repository: "etcd:v3"}            | defaults.repository would be denied
            allowedRepositories: [mirror.example/*]      | defaults.repository would be denied: "quay.io/coreos/etcd" is not an allowed
            namespaces: [{match: [a], rules: {version-advisory: deny}}] | defaults.version would be denied in namespaces[0]
            profile: standard\\n---\\nrules: {}          | line 3: a second document
            rules:\\n\\ttls-off: warn                    | line 2: found character
            rules: &r\\n  <<: *r                        | line 2: the alias has no finished anchor
            rules:\\n- tls-off: deny                     | write them without dashes
            rules: {tls-off:ignore}                      | write a space after each colon
            allowedRepositories:\\n- *.example/etcd      | put a pattern that starts with * in quotes
            allowedRepositories: ["a.example/etcd:*"]    | can match no repository
            allowedRepositories: ["https://a.example/*"] | can match no repository
            &a {rules: *a}                               | line 1: the alias has no finished anchor
            """)
    void aMistakeStopsTheStartWithOneLineNamingIt(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("policy.yaml"), text.translateEscapes());
        assertThat(failedStart(file)).contains(message);
    }

    @Test
    void aFileThatCannotBeReadSaysWhy() throws IOException {
        assertThat(failedStart(folder.resolve("absent"))).contains("there is no such file");
        assertThat(failedStart(folder)).contains("Is a directory");
        assertThat(failedStart(Files.writeString(folder.resolve("latin"), "# é\n{}", StandardCharsets.ISO_8859_1)))
                .contains("the file is not UTF-8");
        assertThat(failedStart(
                        Files.writeString(folder.resolve("large"), "waiverGroups: [" + "a, ".repeat(400_000) + "]")))
                .contains("larger than 3 MiB");
    }

    private static String failedStart(Path file) {
        StringWriter errors = new StringWriter();
        assertThat(Application.commandLine("serve")
                        .setErr(new PrintWriter(errors))
                        .execute("serve", "--policy=" + file))
                .isEqualTo(2);
        assertThat(errors.toString())
                .startsWith("etcd-admission: --policy " + file + ": ")
                .hasLineCount(1);
        return errors.toString();
    }

    private Policy policy(String text, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("policy.yaml"), text);
        PolicyOptions options = new PolicyOptions();
        new CommandLine(options)
                .parseArgs(Stream.concat(Stream.of("--policy=" + file), Stream.of(flags))
                        .toArray(String[]::new));
        return options.policy();
    }

    private static List<String> findings(Policy policy, String namespace, String mergePatch) {
        ObjectNode cluster = Fixtures.cluster(mergePatch);
        cluster.withObject("/metadata").put("namespace", namespace);
        return policy.validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster))).findings().stream()
                .map(finding -> finding.action() + " " + finding.rule())
                .toList();
    }
}
