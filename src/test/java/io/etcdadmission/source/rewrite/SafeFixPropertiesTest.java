package io.etcdadmission.source.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.RemovedFlag;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.repair.RepairLoop;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.repair.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An etcd that starts today runs with the same settings after every safe fix. */
class SafeFixPropertiesTest {
    private static final int CASES = Integer.getInteger("fix.cases", 250) * 8;
    private static final List<String> FORMS =
            List.of("flags", "variables", "both", "config-file", "k3s", "talos", "kubeadm", "kstone", "etcd-operator");
    /** The flags that a release has renamed, dropped or made obsolete, and those that took their places. */
    private static final List<Flag> FLAGS = FlagTable.rows().stream()
            .filter(flag -> flag.type() == FlagType.IGNORED
                    || !flag.successor().isEmpty()
                    || RemovedFlag.named(flag.name()).isPresent()
                    || FlagTable.rows().stream()
                            .anyMatch(old -> old.successorName().equals(flag.name())))
            .toList();

    private record Entry(String name, String value) {}

    @Test
    void theSettingsStayAsTheyAre() {
        Map<String, Integer> fixesByForm = new TreeMap<>();
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            Release release = Image.RECENT.get(random.nextInt(Image.RECENT.size()));
            String shape = FORMS.get(seed % FORMS.size());
            ObjectNode json = (ObjectNode) Fixtures.yaml(documentOf(shape, release, settings(random), random));
            Form form = Fixtures.formOf(json);
            Write today = Write.create(
                    form, form.read(new ClusterReader(Fixtures.MAPPER, Optional.of(release)), json, "prod"));
            if (!Fixtures.POLICY.validate(today).allowed()) {
                continue;
            }
            List<Repair> repairs = new RepairLoop(
                            new Repairs(Fixtures.POLICY, today, false, Spellings.UNKNOWN),
                            Advice.Safety.SAFE,
                            any -> true,
                            any -> true)
                    .run();
            ClusterDocument fixed = today.object();
            for (Repair repair : repairs) {
                fixed = repair.patch().appliedTo(fixed);
                Write then = Write.create(form, fixed);
                String story =
                        "seed " + seed + " on " + release + ": " + json + " became " + fixed.written(FieldPath.ROOT);
                assertThat(Fixtures.POLICY.validate(then).denials()).as(story).isEmpty();
                assertThat(runsWith(then)).as(story).isEqualTo(runsWith(today));
                fixesByForm.merge(shape, 1, Integer::sum);
            }
        }
        System.out.println("safe fixes that kept the settings: " + fixesByForm);
        assertThat(fixesByForm)
                .containsOnlyKeys(FORMS)
                .allSatisfy((form, count) -> assertThat(count).as(form).isGreaterThan(3));
    }

    /** Worked out apart from the product's own comparison, so that the two share no mistake. */
    private static Map<String, String> runsWith(Write write) {
        Map<String, String> values = new TreeMap<>();
        Configuration configuration = write.planned().configuration();
        for (Setting setting : configuration.effective()) {
            Flag flag = configuration.table().setBy(setting).orElseThrow();
            String value = setting.text().replace("3600000000000ns", "1h");
            if (flag.name().equals("feature-gates")) {
                Stream.of(value.split(",", -1))
                        .map(gate -> gate.split("=", 2))
                        .forEach(gate -> values.put(gate[0], gate[1]));
            } else if (flag.successor().startsWith("feature-gates=")) {
                values.put(flag.successor().substring("feature-gates=".length()), value);
            } else if (flag.type() != FlagType.IGNORED
                    && !(flag.name() + "=" + value).matches("(enable-v2|debug|next-cluster.*)=false|proxy=off")) {
                values.put(
                        flag.name().replaceFirst("^experimental-", "").replaceFirst("^log-output$", "log-outputs"),
                        value);
            }
        }
        if (values.remove("debug") != null) {
            values.put("log-level", "debug");
        }
        return values;
    }

    private static List<Entry> settings(Random random) {
        return Stream.generate(() -> FLAGS.get(random.nextInt(FLAGS.size())))
                .limit(1 + random.nextInt(3))
                .map(flag -> new Entry(flag.name(), valueOf(flag, random)))
                .toList();
    }

    private static String valueOf(Flag flag, Random random) {
        return switch (flag.type()) {
            case BOOL, IGNORED -> String.valueOf(random.nextBoolean());
            case DURATION, POSITIVE_DURATION -> "1h";
            case FEATURE_GATES -> "StopGRPCServiceOnDefrag=true";
            case STRING -> flag.name().startsWith("log-output") ? "stderr" : "map";
            default ->
                flag.choices().isEmpty()
                        ? "100"
                        : flag.choices().get(random.nextInt(flag.choices().size()));
        };
    }

    private static String documentOf(String shape, Release release, List<Entry> settings, Random random) {
        int asFlags = shape.equals("flags")
                ? settings.size()
                : shape.equals("variables") ? 0 : random.nextInt(settings.size() + 1);
        String flags = each(settings.subList(0, asFlags), setting -> "'--" + setting.name + "=" + setting.value + "'");
        String variables = each(
                settings.subList(asFlags, settings.size()),
                setting -> "{name: " + Flag.variableOf(setting.name) + ", value: '" + setting.value + "'}");
        return switch (shape) {
            case "config-file" ->
                "{snapshot-count: 10000, max-wals: 5, max-snapshots: 5, "
                        + each(settings, setting -> setting.name + ": " + typed(setting)) + "}";
            case "k3s" ->
                "etcd-arg: ["
                        + each(
                                settings,
                                setting -> "'" + setting.name + "=" + ConfigKeys.valueOf(setting.name, setting.value)
                                        + "'")
                        + "]";
            case "talos" ->
                "cluster: {etcd: {extraArgs: {" + each(settings, setting -> setting.name + ": '" + setting.value + "'")
                        + "}}}";
            case "kubeadm" ->
                "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, kubernetesVersion: v1.3%d.0, etcd: {local: {imageTag: %s-0, extraArgs: [%s]}}}"
                        .formatted(
                                3 + random.nextInt(4),
                                release.number(),
                                each(
                                        settings,
                                        setting -> "{name: " + setting.name + ", value: '" + setting.value + "'}"));
            case "kstone" ->
                Fixtures.cluster("spec: {version: %s, template: {extraArgs: [%s], env: [%s]}}"
                                .formatted(release.number(), flags, variables))
                        .toString();
            case "etcd-operator" ->
                "{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: a}, spec: {size: 3, version: v%s, etcdOptions: [%s]}}"
                        .formatted(release.number(), flags);
            default ->
                "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: 'quay.io/coreos/etcd:v%s', command: [etcd], args: [%s], env: [%s]}]}}"
                        .formatted(release.number(), flags, variables);
        };
    }

    private static String typed(Entry setting) {
        Object value = ConfigKeys.valueOf(setting.name, setting.value);
        return value instanceof String ? "'" + value + "'" : value.toString();
    }

    private static String each(List<Entry> settings, Function<Entry, String> spelling) {
        return settings.stream().map(spelling).collect(joining(", "));
    }
}
