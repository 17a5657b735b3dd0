package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Git repository that a test writes into, and runs commands in. */
record GitRepository(Path root) {

    static GitRepository create(Path root) throws Exception {
        GitRepository repository = new GitRepository(Files.createDirectories(root));
        repository.shell("git init -q -b main").succeeded();
        return repository;
    }

    void write(String file, Object content) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), content.toString());
    }

    void edit(String file, String before, String after) throws IOException {
        String text = Files.readString(root.resolve(file));
        assertThat(text).contains(before);
        write(file, text.replace(before, after));
    }

    void commit() throws Exception {
        shell("git add -A && git commit -qm change").succeeded();
    }

    Child.Result shell(String script) throws Exception {
        return shell(script, Map.of());
    }

    /** In the script, {@code $EA} is the program, and git, kustomize, kubectl and helm are on the PATH. */
    Child.Result shell(String script, Map<String, String> more) throws Exception {
        Map<String, String> variables = new HashMap<>(Map.of(
                "EA", String.join(" ", Jar.command(List.of())),
                "ETCD_ADMISSION_JAR", Jar.FILE.toString(),
                "JAVA_HOME", System.getProperty("java.home"),
                "PATH", Path.of(KubeTools.path("kustomize")).getParent() + File.pathSeparator + System.getenv("PATH"),
                "GIT_CONFIG_GLOBAL", "/dev/null"));
        for (String role : List.of("AUTHOR", "COMMITTER")) {
            variables.put("GIT_" + role + "_NAME", "test");
            variables.put("GIT_" + role + "_EMAIL", "test@example.invalid");
        }
        variables.putAll(more);
        try (Child shell = Child.start(List.of("bash", "-eo", "pipefail", "-c", script), variables, root)) {
            return shell.awaitExit(Child.PATIENCE);
        }
    }
}
