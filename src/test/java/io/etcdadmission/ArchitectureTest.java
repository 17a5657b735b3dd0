package io.etcdadmission;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.etcdadmission";
    private static final JavaClasses MAIN = new ClassFileImporter()

            // Spring AOT's classes, which an earlier build may have left.
            .withImportOption(location -> !location.contains("__") && !location.contains("$$"))
            .importUrl(Application.class.getProtectionDomain().getCodeSource().getLocation());

    private static final List<String> FORMS = Forms.ALL.stream()
            .map(form -> form.getClass().getPackageName().substring(ROOT.length() + 1))
            .distinct()
            .toList();

    /** A package may import whatever its arrows lead to, directly or not. The root may import everything. */
    private static final Map<String, List<String>> ARROWS = withForms(Map.ofEntries(
            entry("cli.serve", List.of("cli", "sandbox")),
            entry("cli", List.of("admission", "check", "upgrade.run", "policy.file")),
            entry("check", List.of("audit", "source.rewrite", "source.related")),
            entry("upgrade.run", List.of("audit", "source.rewrite", "source.related")),
            entry("source.related", List.of("source.helm")),
            entry("source.helm", List.of("source.repository")),
            entry("audit", List.of("source", "observe")),
            entry("source.rewrite", List.of("source.repository")),
            entry("source.repository", List.of("source")),
            entry("source", List.of("report")),
            entry("report", List.of("upgrade", "forms", "restmapper")),
            entry("sandbox", List.of("sandbox.store", "source")),
            entry("sandbox.store", List.of("extension", "apiserver.storage")),
            entry("extension", List.of("admission", "apiserver.delegation", "report")),
            entry("admission", List.of("guard", "server")),
            entry("guard", List.of("forms", "observe")),
            entry("observe", List.of("policy", "kubeclient")),
            entry("running", List.of("etcd")),
            entry("wire", List.of()),
            entry("upgrade", List.of("repair")),
            entry("repair", List.of("policy.rules")),
            entry("forms", FORMS),
            entry("forms.distribution", List.of("forms.systemd")),
            entry("forms.container", List.of("forms.shared")),
            entry("forms.shared", List.of("policy.rules", "policy.kubernetes", "shell", "yaml")),
            entry("shell", List.of("text")),
            entry("policy.file", List.of("policy.rules", "policy.custom", "yaml")),
            entry("policy.rules", List.of("policy.rules.etcd")),
            entry("policy.rules.etcd", List.of("policy")),
            entry("policy.custom", List.of("policy")),
            entry("policy.kubernetes", List.of("policy")),
            entry("policy", List.of("document", "running")),
            entry("document", List.of("etcd.plan", "schema")),
            entry("apiserver.storage", List.of("apiserver")),
            entry("apiserver.delegation", List.of("apiserver", "kubeclient")),
            entry("apiserver.routing", List.of("apiserver.openapi", "apiserver.selectors")),
            entry("apiserver.openapi", List.of("apiserver.negotiation", "apiserver.patch")),
            entry("apiserver.negotiation", List.of("apiserver")),
            entry("apiserver.patch", List.of("apiserver")),
            entry("apiserver.selectors", List.of("apiserver")),
            entry("apiserver", List.of("schema")),
            entry("restmapper", List.of("kubeclient")),
            entry("kubeclient", List.of("yaml", "wire")),
            entry("yaml", List.of("etcd")),
            entry("schema", List.of("text")),
            entry("etcd.plan", List.of("etcd")),
            entry("etcd", List.of("text")),
            entry("server", List.of()),
            entry("text", List.of())));

    /** Unless it has arrows of its own, a form's package may import only what all forms share. */
    private static Map<String, List<String>> withForms(Map<String, List<String>> arrows) {
        Map<String, List<String>> all = new HashMap<>(arrows);
        FORMS.forEach(form -> all.putIfAbsent(form, List.of("forms.container")));
        return all;
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(ARROWS.keySet())
                .allMatch(name -> MAIN.getPackage(ROOT + "." + name).isAnnotatedWith(NullMarked.class));
    }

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
                    // The kit's entry point assembles the packages below it.
                    .and(not(belongToAnyOf(ApiServer.class)))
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
                .resideInAnyPackage(
                        ROOT + ".etcd..",
                        ROOT + ".document..",
                        ROOT + ".forms..",
                        ROOT + ".policy..",
                        ROOT + ".repair..",
                        ROOT + ".upgrade",
                        ROOT + ".shell",
                        ROOT + ".running",
                        ROOT + ".text..")
                .and()
                .resideOutsideOfPackage(ROOT + ".policy.file")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework..", "jakarta.servlet..", "org.slf4j..", "java.net..", "java.nio.file..")
                .check(MAIN);
    }

    @Test
    void theRootPackageHoldsOnlyTheApplication() {
        classes()
                .that()
                .resideInAPackage(ROOT)
                .and()
                .doNotHaveSimpleName("package-info")
                .should(be(belongToAnyOf(Application.class)))
                .check(MAIN);
    }

    @Test
    void onlyTheApplicationImportsTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT, ROOT + ".cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + ".cli..", "picocli..")
                .check(MAIN);
    }

    @Test
    void theEngineImportsNoForm() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".policy..", ROOT + ".document..", ROOT + ".repair..", ROOT + ".upgrade")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + ".forms..")
                .check(MAIN);
    }

    /** The readers of files recognise what a form cannot read, and the optional API was made for kstone's kind. */
    @Test
    void aSingleFormIsNamedOnlyWhereItMustBe() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        ROOT + ".forms..", ROOT + ".source..", ROOT + ".extension", ROOT + ".sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + ".forms.*")
                .check(MAIN);
    }

    @Test
    void theRulesAboutEtcdReadOnlyThePlan() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".policy.rules.etcd")
                .should()
                .dependOnClassesThat(
                        JavaClass.Predicates.resideInAnyPackage(ROOT + ".document..", "com.fasterxml..", "io.fabric8..")
                                .or(JavaClass.Predicates.equivalentTo(Write.class))
                                .or(JavaClass.Predicates.equivalentTo(Form.class)))
                .check(MAIN);
    }

    @Test
    void etcdKnowsNoKubernetes() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".etcd..")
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
