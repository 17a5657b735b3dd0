package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's cache makes commands start sooner, and must never change what they do. */
class LauncherIT {
    private static final String CHECK = "bin/etcd-admission check examples/manifests/minimal.yaml";

    @TempDir
    Path folder;

    @Test
    void twoFirstRunsAtOnceLeaveAnArchiveThatLaterRunsUse() throws Exception {
        assertThat(run(CHECK + " & " + CHECK + "; wait $!", folder.resolve("my cache"))
                        .lines())
                .filteredOn(line -> line.startsWith("1 checked"))
                .hasSize(2);

        // With this flag, the JVM fails if the archive does not fit.
        assertThat(run(
                        "JDK_JAVA_OPTIONS='-Xshare:on -XX:+PrintSharedArchiveAndExit' " + CHECK,
                        folder.resolve("my cache")))
                .contains("io.etcdadmission.cli.CheckCommand");
    }

    @Test
    void anotherJarAtTheSamePathIsNotTakenFromTheCache() throws Exception {
        Path jar = Files.copy(Jar.FILE, folder.resolve("copy.jar"));
        String version = "ETCD_ADMISSION_JAR=" + jar + " bin/etcd-admission check --version";
        assertThat(run(version, folder)).doesNotContain("7.8.9");

        Files.writeString(
                Files.createDirectory(folder.resolve("META-INF")).resolve("build-info.properties"),
                "build.version=7.8.9");
        assertThat(run("jar uf %s -C %s META-INF/build-info.properties; %s".formatted(jar, folder, version), folder))
                .isEqualTo("etcd-admission 7.8.9\n");
    }

    @Test
    void itWorksWithoutAPlaceForTheCache() throws Exception {
        assertThat(run(CHECK, Path.of("/dev/null")))
                .isEqualTo(Jar.shell(CHECK.replace("bin/etcd-admission", "$EA"), Map.of())
                        .succeeded());
    }

    private static String run(String script, Path cache) throws Exception {
        return Jar.shell(
                        script,
                        Map.of("XDG_CACHE_HOME", cache.toString(), "JAVA_HOME", System.getProperty("java.home")))
                .succeeded();
    }
}
