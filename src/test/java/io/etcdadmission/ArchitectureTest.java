package io.etcdadmission;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.etcdadmission";
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            // Spring AOT's classes, which an earlier build may have left.
            .withImportOption(location -> !location.contains("__") && !location.contains("$$"))
            .importPackages(ROOT);

    /** A package may import whatever its arrows lead to, directly or not. The root may import everything. */
    private static final Map<String, List<String>> ARROWS = Map.ofEntries(
            entry("admission", List.of("policy")),
            entry("cli", List.of("cli.manifest", "cli.report", "policy.kubernetes", "restmapper")),
            entry("cli.manifest", List.of("cluster")),
            entry("cli.report", List.of("policy")),
            entry("restmapper", List.of("kubeclient")),
            entry("sandbox", List.of("resources", "cli.manifest")),
            entry("resources", List.of("admission", "apiserver.storage", "kubeclient")),
            entry("apiserver.storage", List.of("apiserver")),
            entry("apiserver.delegation", List.of("apiserver", "kubeclient")),
            entry("apiserver", List.of("text")),
            entry("kubeclient", List.of("text")),
            entry("text", List.of()),
            entry("policy.rules", List.of("policy.kubernetes")),
            entry("policy.kubernetes", List.of("policy")),
            entry("policy", List.of("cluster")),
            entry("cluster", List.of("etcd", "text")),
            entry("etcd", List.of("compatibility")),
            entry("compatibility", List.of()),
            entry("server", List.of("compatibility")));

    @Test
    void everyPackageHasItsArrows() {
        assertThat(MAIN.stream().map(JavaClass::getPackageName).filter(name -> !name.equals(ROOT)))
                .hasSameElementsAs(
                        ARROWS.keySet().stream().map(name -> ROOT + "." + name).toList());
    }

    @Test
    void importsFollowTheArrows() {
        for (String name : ARROWS.keySet()) {
            String[] reachable =
                    reachable(name).map(target -> ROOT + "." + target).toArray(String[]::new);
            classes()
                    .that()
                    .resideInAPackage(ROOT + "." + name)
                    .should()
                    .onlyDependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(reachable)
                            .or(JavaClass.Predicates.resideOutsideOfPackage(ROOT + "..")))
                    .check(MAIN);
        }
    }

    @Test
    void theDecidingCoreKnowsNoFrameworkAndNoIo() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".etcd..", ROOT + ".cluster..", ROOT + ".policy..", ROOT + ".text..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework..", "jakarta.servlet..", "org.slf4j..", "java.net..", "java.nio.file..")
                .check(MAIN);
    }

    @Test
    void etcdKnowsNoKubernetes() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".etcd")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(MAIN);
    }

    @Test
    void jacksonThreeIsLeftToTheActuator() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("tools.jackson..")
                .check(MAIN);
    }

    private static Stream<String> reachable(String name) {
        return Stream.concat(Stream.of(name), ARROWS.get(name).stream().flatMap(ArchitectureTest::reachable));
    }
}
