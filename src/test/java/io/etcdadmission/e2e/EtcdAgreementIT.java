package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.cluster.Versions;
import io.etcdadmission.e2e.FlagSets.FlagSet;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds the rules that predict etcd's start to a real etcd. The docs say how to run more sets, or another release. */
@ExtendWith(KubeTools.class)
class EtcdAgreementIT {
    private static final int SETS = Integer.getInteger("agreement.cases", 150);
    private static final long SEED = Long.getLong("agreement.seed", 1);
    private static final Set<String> PREDICTING =
            Set.of("flag-syntax", "flag-unknown", "flag-value", "flag-timing", "flag-env-conflict");

    private static RealEtcd etcd;
    private static String version;
    private static Release release;

    @BeforeAll
    static void findEtcd(@TempDir Path folder) throws Exception {
        String binary = System.getProperty("agreement.etcd", KubeTools.path("etcd"));
        etcd = new RealEtcd(binary, TestCertificate.writeTo(folder.resolve("pki")), folder);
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
    void etcdStartsExactlyWhenTheRulesSayItWill() throws Exception {
        FlagSets sets = new FlagSets(SEED, release);
        List<Callable<RealEtcd.Run>> starts = new ArrayList<>();
        Stream.generate(sets::next).limit(SETS).forEach(set -> starts.add(() -> etcd.run(set)));
        // They mostly wait for an election.
        ExecutorService pool = Executors.newFixedThreadPool(5);
        List<Future<RealEtcd.Run>> runs = pool.invokeAll(starts);
        pool.shutdown();

        List<String> disagreements = new ArrayList<>();
        Set<String> fired = new HashSet<>();
        int started = 0;
        for (Future<RealEtcd.Run> future : runs) {
            RealEtcd.Run run = future.get();
            List<Finding> denials = predict(run.set());
            denials.forEach(denial -> fired.add(denial.rule()));
            started += run.started() ? 1 : 0;
            if (run.started() != denials.isEmpty()) {
                disagreements.add("\n" + (run.started() ? "FALSE DENIAL " + denials : "MISS " + complaint(run))
                        + " for " + run.set());
            }
        }
        System.out.printf(
                "etcd %s, seed %d: %d sets, %d started, %d disagreements%n",
                version, SEED, SETS, started, disagreements.size());
        assertThat(disagreements).isEmpty();
        assertThat(started).isBetween(SETS / 4, SETS * 3 / 4);
        assertThat(fired).isEqualTo(PREDICTING);
    }

    private static List<Finding> predict(FlagSet set) {
        ObjectNode cluster = Fixtures.cluster("spec: {version: " + version + (set.tls() ? "}" : ", secure: null}"));
        ObjectNode template = cluster.withObject("/spec/template");
        set.extraArgs().forEach(template.putArray("extraArgs")::add);
        set.env()
                .forEach((name, value) ->
                        template.withArray("env").addObject().put("name", name).put("value", value));
        return Fixtures.POLICY.validate(Write.create(Fixtures.document(cluster))).denials().stream()
                .filter(denial -> PREDICTING.contains(denial.rule()))
                .toList();
    }

    private static String complaint(RealEtcd.Run run) {
        List<String> lines = run.output().lines().toList();
        return lines.stream()
                .filter(line -> line.matches("(?i)panic.*|.*( [CE] \\||fatal|invalid|error verifying).*"))
                .findFirst()
                .orElse(lines.isEmpty() ? "no output" : lines.get(lines.size() - 1));
    }
}
