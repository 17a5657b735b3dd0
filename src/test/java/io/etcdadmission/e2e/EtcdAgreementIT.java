package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.Agreement.SEED;
import static io.etcdadmission.e2e.Agreement.SLOWEST_START;
import static io.etcdadmission.e2e.Agreement.USUAL_START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every rule that denies a flag to a real etcd. */
@ExtendWith(KubeTools.class)
@ParameterizedClass
@MethodSource("io.etcdadmission.e2e.Agreement#builds")
class EtcdAgreementIT {
    private static final int SETS = Integer.getInteger("agreement.cases", 150);

    /** What chance rarely draws, or what shows only with a second member or a new pod. */
    private static final List<FlagSet> CHOSEN = List.of(
            chosen(2, "max-wals=3"),
            chosen(2, "force-new-cluster=true"),
            chosen(2, "initial-cluster-state=new"),
            chosen(2, "name=orders-etcd-0"),
            chosen(2, "peer-cert-allowed-cn=root", "proxy=off", "discovery-fallback=exit"),
            chosen(2, "peer-cert-allowed-cn=etcd"),
            chosen(2, "peer-cert-allowed-cn=etcd,root"),
            chosen(2, "peer-cert-allowed-hostname=a.orders-etcd-headless.prod.svc.cluster.local"),
            chosen(2, "peer-cert-allowed-hostname=orders-etcd"),
            chosen(1, "client-cert-allowed-hostname=app.example"),
            chosen(1, "client-cert-allowed-hostname=root"),
            chosen(1, "cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"),
            chosen(1, "cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256", "tls-max-version=TLS1.2"),
            chosen(1, "initial-cluster-state=new", "name=orders-etcd-0", "force-new-cluster=true"),
            chosen(1, "data-dir=VOLUME/data", "wal-dir=VOLUME/wal"),
            chosen(1, "data-dir=SCRATCH/data"),
            chosen(1, "wal-dir=VOLUME"),
            chosen(1, "listen-client-urls=https://127.0.0.1:PORT"),
            chosen(1, "listen-metrics-urls=CLIENT"),
            chosen(1, "quota-backend-bytes=20737"),
            chosen(1, "max-request-bytes=15"),
            chosen(1, "heartbeat-interval=201"),
            chosen(1, "--snapshot-count", "10000"),
            chosen(1, "snapshot-cuont=1"),
            chosen(1, "enable-log-rotation", "log-outputs=VOLUME.log", "log-rotation-config-json={}"),
            new FlagSet(1, false, List.of(), Map.of("GOMEMLIMIT", "2Gi")),
            new FlagSet(1, false, List.of(), Map.of("ETCD_NAME", "a")));

    private static final List<FlagSet> CHOSEN_OPTIONS = Stream.of(
                    "--max-wals 3",
                    "--data-dir=VOLUME",
                    "--initial-cluster-state=new",
                    "--name=orders-etcd-0",
                    "--force-new-cluster",
                    "--wal-dir=VOLUME/wal",
                    "--wal-dir=SCRATCH/wal",
                    "--quota-backend-bytes=8Gi")
            .map(options -> FlagSet.ofEtcdOptions(2, List.of(options.split(" "))))
            .toList();

    private interface Judge {
        Trial run(RealEtcd etcd, FlagSet set, Duration patience) throws Exception;
    }

    private record Outcome(FlagSet set, List<Finding> denials, Trial trial) {
        boolean agrees() {
            return trial.works() == denials.isEmpty();
        }

        @Override
        public String toString() {
            return "\n" + (trial.works() ? "FALSE DENIAL " + denials : "MISS " + trial.complaint()) + " for " + set;
        }
    }

    @Parameter
    String build;

    private RealEtcd etcd;
    private String version;
    private Release release;

    @BeforeEach
    void findEtcd(@TempDir Path folder) throws Exception {
        etcd = Agreement.etcdOf(build, folder);
        version = etcd.version();
        release = Versions.parse(version).flatMap(Versions::releaseOf).orElseThrow();
    }

    @Test
    void theTableHasTheFlagsThatEtcdHas() throws Exception {
        Set<String> names = new TreeSet<>();
        FlagTable.rows().forEach(flag -> names.add(flag.name()));
        Pattern.compile("(?m)^\\s+--([a-z][a-z0-9-]+)")
                .matcher(Child.run(List.of(etcd.binary(), "--help"), "").output())
                .results()
                .forEach(line -> names.add(line.group(1)));
        for (String name : names) {
            assertThat(FlagTable.of(release)
                            .named(name)
                            .map(flag -> flag.type().needsValue() ? RealEtcd.Kind.TAKES_A_VALUE : RealEtcd.Kind.BOOLEAN)
                            .orElse(RealEtcd.Kind.UNKNOWN))
                    .as(name)
                    .isEqualTo(etcd.kindOf(name));
        }
    }

    @Test
    void aGeneratedSetIsAdmittedExactlyWhenEtcdTakesAWrite() throws Exception {
        assertAgreement("extraArgs", new FlagSets(SEED, release)::next);
    }

    @Test
    void generatedEtcdOptionsAreAdmittedExactlyWhenEtcdTakesAWrite() throws Exception {
        assumeFalse(build.equals("3.4"), "etcd-operator is made for 3.5 and later");
        assertAgreement("etcdOptions", new FlagSets(SEED, release)::nextEtcdOptions);
        assertThat(tryAll(CHOSEN_OPTIONS, Trial::ofARestart))
                .filteredOn(outcome -> !outcome.agrees())
                .isEmpty();
    }

    private void assertAgreement(String field, Supplier<FlagSet> sets) throws Exception {
        List<Outcome> outcomes = tryAll(Stream.generate(sets).limit(SETS).toList(), Trial::ofAWrite);
        long working =
                outcomes.stream().filter(outcome -> outcome.trial.works()).count();
        List<Outcome> disagreements =
                outcomes.stream().filter(outcome -> !outcome.agrees()).toList();
        System.out.printf(
                "etcd %s, seed %d: %d sets of %s, %d took a write, %d disagreements%n",
                version, SEED, SETS, field, working, disagreements.size());
        assertThat(disagreements).isEmpty();
        assertThat(working).isBetween(SETS / 4L, SETS * 3L / 4);
    }

    @Test
    void everyRuleThatDeniesAFlagNamesAHarmThatHappens() throws Exception {
        List<Outcome> outcomes = tryAll(CHOSEN, Trial::ofARestart);
        assertThat(outcomes).filteredOn(outcome -> !outcome.agrees()).isEmpty();
        assertThat(outcomes.stream()
                        .flatMap(outcome -> outcome.denials.stream())
                        .map(Finding::rule))
                .hasSameElementsAs(Fixtures.POLICY.rules().stream()
                        .filter(rule -> rule.id().startsWith("flag-")
                                && Fixtures.POLICY.formsOf(rule).contains(KstoneForm.FORM)
                                && !rule.severity().isAdvice())
                        .map(Rule::id)
                        .toList());
    }

    private List<Outcome> tryAll(List<FlagSet> sets, Judge judge) throws Exception {
        return Agreement.runAll(sets.stream().map(set -> () -> tryOne(set, judge)));
    }

    private Outcome tryOne(FlagSet set, Judge judge) throws Exception {
        ObjectNode cluster = set.asCluster(version);
        List<Finding> denials = Fixtures.POLICY
                .validate(Write.create(Fixtures.formOf(cluster), Fixtures.document(cluster)))
                .denials();
        // A member with its data off the volume takes writes, and loses them only with its pod.
        boolean showsOnRestart =
                denials.stream().anyMatch(denial -> denial.rule().equals("flag-data-dir"));
        Trial trial = showsOnRestart ? Trial.ofARestart(etcd, set, USUAL_START) : judge.run(etcd, set, USUAL_START);
        // The member may only be slow, or another process may have taken its free port first.
        return new Outcome(
                set, denials, !trial.works() && denials.isEmpty() ? judge.run(etcd, set, SLOWEST_START) : trial);
    }

    private static FlagSet chosen(int size, String... extraArgs) {
        return new FlagSet(size, true, List.of(extraArgs), Map.of());
    }
}
