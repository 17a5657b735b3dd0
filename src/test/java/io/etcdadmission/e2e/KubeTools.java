package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Finds the real programs that tests run, in a cache folder or on PATH, and installs them where it can. */
final class KubeTools implements ExecutionCondition {
    private static final List<String> PROGRAMS = List.of(
            "etcd",
            "etcdctl",
            "kube-apiserver",
            "kube-controller-manager",
            "kubeadm",
            "kubectl",
            "helm",
            "docker-compose",
            "kustomize",
            "openssl",
            "prometheus");
    private static final List<String> PACKAGES = List.of(
            "kubernetes-server=1.34",
            "kubernetes-client=1.34",
            "kubernetes-helm",
            "docker-compose",
            "kustomize",
            "etcd=3.4",
            "openssl",
            "prometheus");
    private static final Path CACHE = Path.of(
            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"),
            "etcd-admission",
            "tools");

    /** As an extension, skips a test class when the programs cannot be had, or fails it when CI is true. */
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(KubeTools.class, key -> provide(), ConditionEvaluationResult.class);
    }

    private static ConditionEvaluationResult provide() {
        if (areAllFound()) {
            return ConditionEvaluationResult.enabled("found");
        }
        List<String> install = new ArrayList<>(List.of(
                "micromamba",
                "create",
                "-y",
                "-q",
                "-p",
                CACHE.toString(),
                "--override-channels",
                "-c",
                "conda-forge"));
        install.addAll(PACKAGES);
        String outcome = "";
        if (find("micromamba").isPresent()) {
            Child.Result result = assertDoesNotThrow(() -> Child.run(install, "", Duration.ofMinutes(10)));
            outcome = " (tried, with exit code " + result.exitCode() + ")";
            if (areAllFound()) {
                return ConditionEvaluationResult.enabled("installed");
            }
        }
        String line = "The API server tests need " + String.join(", ", PROGRAMS) + ": put them on PATH, or run "
                + String.join(" ", install) + outcome;
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            fail(line);
        }
        System.err.println(line);
        return ConditionEvaluationResult.disabled(line);
    }

    /** Runs commands in a folder, with kubectl on PATH and pointed at that kubeconfig alone. */
    static Child.Result shell(String script, Path kubeconfig, Path folder) throws IOException, InterruptedException {
        Map<String, String> variables = Map.of(
                "PATH", Path.of(path("kubectl")).getParent() + File.pathSeparator + System.getenv("PATH"),
                "KUBECONFIG", kubeconfig.toString(),
                "KUBECACHEDIR", folder.resolve("kubectl").toString());
        try (Child shell = Child.start(List.of("sh", "-ec", script), variables, folder)) {
            return shell.awaitExit(Child.PATIENCE);
        }
    }

    /** The etcd that conda-forge lacks. Without it, the test that asks is skipped, or fails when CI is true. */
    static String etcd35() {
        Path binary = CACHE.resolveSibling("etcd-3.5/usr/bin/etcd");
        if (!Files.isExecutable(binary)) {
            String line = "The tests of etcd 3.5 need " + binary + ": on Debian, run .ci/install-etcd-3.5";
            assertThat(Boolean.parseBoolean(System.getenv("CI"))).as(line).isFalse();
            System.err.println(line);
            abort(line);
        }
        return binary.toString();
    }

    static String path(String program) {
        return find(program).orElseThrow().toString();
    }

    private static boolean areAllFound() {
        return PROGRAMS.stream().allMatch(program -> find(program).isPresent());
    }

    private static Optional<Path> find(String program) {
        Stream<Path> onPath = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(Path::of);
        return Stream.concat(Stream.of(CACHE.resolve("bin")), onPath)
                .map(folder -> folder.resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
