package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import io.etcdadmission.etcd.Flag;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes a real data folder from etcd 3.4 to 3.5, with the settings that {@code upgrade --write} makes. */
@ExtendWith(KubeTools.class)
class UpgradeIT {
    private static final List<String> IDENTITY = List.of(
            "name=orders-etcd-0",
            "data-dir=VOLUME",
            "listen-client-urls=CLIENT",
            "advertise-client-urls=CLIENT",
            "listen-peer-urls=PEER",
            "initial-advertise-peer-urls=PEER",
            "initial-cluster=orders-etcd-0=PEER");
    private static final List<String> ONLY_FOR_3_4 = List.of(
            "logger=capnslog",
            "debug=true",
            "log-package-levels=raft=WARNING",
            "experimental-backend-bbolt-freelist-type=map");

    @TempDir
    Path folder;

    static Stream<FlagSet> sets() {
        List<String> all =
                Stream.concat(IDENTITY.stream(), ONLY_FOR_3_4.stream()).toList();
        return Stream.of(
                new FlagSet(1, false, ONLY_FOR_3_4, Map.of("ETCD_LOG_OUTPUT", "stderr")),
                FlagSet.ofEtcdOptions(1, ONLY_FOR_3_4.stream().map("--"::concat).toList()),
                new FlagSet(
                        FlagSet.Launcher.NONE,
                        1,
                        false,
                        all.stream().map("--"::concat).toList(),
                        Map.of()),
                new FlagSet(
                        FlagSet.Launcher.NONE,
                        1,
                        false,
                        List.of(),
                        all.stream()
                                .map(flag -> flag.split("=", 2))
                                .collect(Collectors.toMap(sides -> Flag.variableOf(sides[0]), sides -> sides[1]))),
                new FlagSet(
                        FlagSet.Launcher.CONFIG_FILE,
                        1,
                        false,
                        all.stream().map(flag -> flag.replaceFirst("=", ": ")).toList(),
                        Map.of()));
    }

    @ParameterizedTest
    @MethodSource("sets")
    void theKeySurvives(FlagSet set) throws Exception {
        RealEtcd old = Agreement.etcdOf("3.4", folder.resolve("old"));
        RealEtcd next = Agreement.etcdOf("3.5", folder.resolve("new"));
        SettingsFile file = SettingsFile.write(set, old.version(), folder);

        CommandRun run = file.run("upgrade", "--to=" + next.version(), "--write");

        assertThat(run.exitCode()).as(run.toString()).isZero();
        try (RealMember member = new RealMember(old, set, List.of())) {
            member.start();
            assertThat(member.ask(Child.PATIENCE, "put", "key", "from 3.4"))
                    .as(member.output())
                    .isPresent();
            RealMember unchanged = member.replacedBy(next, set);
            assertThat(unchanged.ask(Child.PATIENCE, "get", "key"))
                    .as("with the old settings")
                    .isEmpty();
            try (RealMember upgraded = unchanged.replacedBy(next, file.read())) {
                assertThat(upgraded.ask(Child.PATIENCE, "get", "key").orElseGet(upgraded::output))
                        .isEqualTo("key\nfrom 3.4\n");
                assertThat(upgraded.ask(Child.PATIENCE, "put", "other", "")).isPresent();
                assertThat(upgraded.ask(Child.PATIENCE, "endpoint", "status").orElseThrow())
                        .contains(next.version());
            }
        }
    }
}
