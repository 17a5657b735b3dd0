package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.POLICY;
import static io.etcdadmission.Fixtures.document;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An input is a version, then a line for each entry of {@code extraArgs} or, with its prefix, of {@code env}. */
class FlagsFuzzTest extends Fuzzing {
    private static final ObjectNode SOUND = Fixtures.cluster("{}");
    private static final Pattern RESPELLING = Pattern.compile("write (\\S+)");

    @Override
    protected Stream<String> seeds() {
        Stream<String> everyFlag = FlagTable.rows().stream()
                .map(flag -> flag.since().get(0) + "\n" + flag.name() + "="
                        + flag.choices().stream().findFirst().orElse("1"));
        return Stream.concat(
                everyFlag,
                RuleFixture.ofKstone().map(fixture -> linesOf(fixture.object())).distinct());
    }

    private static String linesOf(JsonNode cluster) {
        return Stream.of(
                        Stream.of(cluster.at("/spec/version").asText()),
                        cluster.at("/spec/template/extraArgs").valueStream().map(JsonNode::asText),
                        cluster.at("/spec/template/env")
                                .valueStream()
                                .map(entry -> entry.path("name").asText() + "="
                                        + entry.path("value").asText()))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }

    @Override
    protected void check(byte[] input) {
        ObjectNode cluster = clusterOf(List.of(text(input).split("\n", -1)));
        for (Finding finding : findingsOn(cluster)) {
            assertIsAMessage(finding.toString());
            checkRespelling(finding, cluster);
        }
        assertThat(POLICY.validate(Write.update(KstoneForm.FORM, document(cluster), document(cluster)))
                        .denials())
                .isEmpty();
        POLICY.validate(Write.update(KstoneForm.FORM, document(cluster), document(SOUND)))
                .findings()
                .forEach(finding -> assertIsAMessage(finding.toString()));
    }

    /** A value that a finding tells its reader to write gets no such advice in turn. */
    private static void checkRespelling(Finding finding, ObjectNode cluster) {
        Matcher advice = RESPELLING.matcher(finding.fix());
        if (!finding.rule().equals("flag-value")
                || !finding.field().isWithin(KstoneFields.EXTRA_ARGS)
                || !advice.matches()) {
            return;
        }
        String name = finding.field().in(cluster).asText().split("=", 2)[0];
        ObjectNode corrected = cluster.deepCopy();
        corrected
                .withArray("/spec/template/extraArgs")
                .set(Integer.parseInt(finding.field().leaf()), name + "=" + advice.group(1));
        assertThat(findingsOn(corrected))
                .noneMatch(next -> next.rule().equals(finding.rule())
                        && next.field().equals(finding.field())
                        && RESPELLING.matcher(next.fix()).matches());
    }

    private static List<Finding> findingsOn(ObjectNode cluster) {
        return POLICY.validate(Write.create(KstoneForm.FORM, document(cluster))).findings();
    }

    private static ObjectNode clusterOf(List<String> lines) {
        ObjectNode cluster = SOUND.deepCopy();
        ObjectNode template =
                cluster.withObjectProperty("spec").put("version", lines.get(0)).withObjectProperty("template");
        for (String line : lines.subList(1, lines.size())) {
            String[] parts = line.split("=", 2);
            if (line.startsWith(Flag.VARIABLE_PREFIX) && parts.length == 2) {
                template.withArrayProperty("env")
                        .addObject()
                        .put("name", parts[0])
                        .put("value", parts[1]);
            } else {
                template.withArrayProperty("extraArgs").add(line);
            }
        }
        return cluster;
    }
}
