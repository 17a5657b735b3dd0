package io.etcdadmission.e2e;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                ": >app.jar",
                "rm -r lib",
                "rm lib/picocli*",
                "chmod u+w classes.jsa; truncate -s 1M classes.jsa",
                // A crash can cut a file and leave its time.
                "truncate -s 1000 app.jar; touch -r classes.jsa app.jar",
                "chmod u+w classes.jsa; dd if=/dev/zero of=classes.jsa bs=1M seek=1 count=9 conv=notrunc",
                "chmod o+w . app.jar"
            })
    void aDamagedCacheIsMadeAgain(String damage) throws Exception {
        String verdict = run(CHECK, folder);
        Path damaged = entryInUse();
        run("cd " + damaged + "; " + damage, folder);

        assertThat(run(CHECK, folder)).isEqualTo(verdict);
        Path renewed = entryInUse();
        assertThat(renewed).isNotEqualTo(damaged);
        assertThat(classPathOfARun()).startsWith(renewed);
    }

    @Test
    void aCacheThatOthersMayWriteIsNotUsed() throws Exception {
        run("umask 002; chmod 1777 $XDG_CACHE_HOME; " + CHECK, folder);
        for (Path exposed : List.of(folder, cache().getParent(), cache())) {
            for (String others : List.of("g", "o")) {
                run("chmod a=,u=rwx,%s+w %s".formatted(others, exposed), folder);
                assertThat(classPathOfARun()).as("%s for %s", exposed, others).isEqualTo(Jar.FILE);
            }
            run("chmod 700 " + exposed, folder);
        }
        assertThat(classPathOfARun()).startsWith(entryInUse());
    }

    @Test
    void aCacheOfAnotherUserIsNotUsed() throws Exception {
        run("chmod 1777 $XDG_CACHE_HOME; " + CHECK, folder);
        assertThat(classPathOfARun()).startsWith(entryInUse());
        if (run("id -u", folder).equals("0\n")) {
            run("chown -hR 4242 " + cache().getParent(), folder);
        } else {
            // Only root can give files away, so the launcher is told that it runs as someone else.
            standIn("id", "echo 4242");
        }
        assertThat(classPathOfARun()).isEqualTo(Jar.FILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-u XDG_CACHE_HOME", "XDG_CACHE_HOME=relative"})
    void withoutAHomeThereIsNoCache(String variable) throws Exception {
        standIn("mkdir", "echo \"$@\" >" + folder.resolve("made") + "; exit 1");
        assertThat(run("env -u HOME " + variable + " " + CHECK, folder)).contains("1 checked");
        assertThat(folder.resolve("made")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
    void anInterruptedFirstRunLeavesNothing(String signal, int exitCode) throws Exception {
        // Once the jar is unpacked, the signal goes to the process group that setsid makes for the launcher.
        standIn(
                "java",
                "case $* in *ArchiveClassesAtExit*) kill -s %s 0 ;; esac; exec %s \"$@\"".formatted(signal, Jar.JAVA));
        Child.Result result = shell("JAVA_HOME= setsid --wait env --default-signal " + CHECK, folder);
        assertThat(result.exitCode()).as(result.output()).isEqualTo(exitCode);
        assertThat(cache()).isEmptyDirectory();
    }

    @Test
    void aCrashInTheFirstRunLeavesNoCache() throws Exception {
        standIn("java", "case $* in *ArchiveClassesAtExit*) exit 137 ;; esac; exec %s \"$@\"".formatted(Jar.JAVA));
        assertThat(run("JAVA_HOME= " + CHECK, folder)).contains("1 checked");
        assertThat(cache()).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"check examples/manifests/minimal.yaml", "--version"})
    void aJarThatCannotStartExitsWith2(String arguments) throws Exception {
        Path jar = Files.write(folder.resolve("cut.jar"), Arrays.copyOf(Files.readAllBytes(Jar.FILE), 1_000_000));
        Child.Result result = shell("ETCD_ADMISSION_JAR=" + jar + " bin/etcd-admission " + arguments, folder);
        assertThat(result.output()).contains("cannot start " + jar, "corrupt");
        assertThat(result.exitCode()).isEqualTo(2);
    }

    @Test
    void optionsThatJavaRefusesExitWith2AndADenialWith1() throws Exception {
        assertThat(shell(CHECK.replace("minimal", "denied"), folder).exitCode()).isEqualTo(1);
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            Child.Result result = shell(variable + "=-Xmx1k " + CHECK, folder);
            assertThat(result.output()).contains("cannot start", "Too small maximum heap");
            assertThat(result.exitCode()).isEqualTo(2);
        }
    }

    @Test
    void onlyEntriesThatNoCommandUsedForTwoDaysAreRemoved() throws Exception {
        run(CHECK, folder);
        Path used = entryInUse();
        Path unused = Files.createDirectory(cache().resolve("unused"));
        run("touch -h -d '3 days ago' " + cache() + "/*; " + CHECK, folder);

        // Another Java gets an entry of its own.
        standIn("java", "exec " + Jar.JAVA + " \"$@\"");
        run("JAVA_HOME= " + CHECK, folder);
        assertThat(unused).doesNotExist();
        assertThat(classPathOfARun()).startsWith(used);
    }

    private Path cache() {
        return folder.resolve("etcd-admission/launcher");
    }

    private Path entryInUse() throws IOException {
        try (Stream<Path> entries = Files.list(cache())) {
            return entries.filter(Files::isSymbolicLink).collect(onlyElement()).toRealPath();
        }
    }

    private Path classPathOfARun() throws Exception {
        return Path.of(run(
                        "JDK_JAVA_OPTIONS=-XshowSettings:properties bin/etcd-admission check --version 2>&1"
                                + " | sed -n 's/^ *java.class.path = //p'",
                        folder)
                .strip());
    }

    /** Puts a script in front of the command with this name. */
    private void standIn(String name, String script) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private String run(String script, Path cache) throws Exception {
        return shell(script, cache).succeeded();
    }

    private Child.Result shell(String script, Path cache) throws Exception {
        return Jar.shell(
                script,
                Map.of(
                        "XDG_CACHE_HOME", cache.toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "PATH", folder.resolve("bin") + ":" + System.getenv("PATH")));
    }
}
