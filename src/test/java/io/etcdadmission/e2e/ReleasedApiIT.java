package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.etcdadmission.compatibility.Internal;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtMember;
import javassist.Modifier;
import javassist.NotFoundException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the public classes to those of the last release, which it compiles from the git history. */
class ReleasedApiIT {
    static final String RELEASE = "31e07e2";
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final List<String> OBJECT_METHODS = List.of("equals", "hashCode", "toString");

    @TempDir
    Path folder;

    @Test
    void nothingReleasedBreaksAndEverythingNewIsMarkedInternal() throws Exception {
        assumeTrue(
                Child.run(List.of("sh", "-c", "git cat-file -e " + RELEASE), "").exitCode() == 0,
                "this copy has no git history");
        Path released = Files.createDirectories(folder.resolve("released"));
        Child.run(
                        List.of(
                                "sh",
                                "-c",
                                "git archive " + RELEASE + " src/main/java | tar -x -C \"$0\"",
                                released.toString()),
                        "")
                .succeeded();
        assertThat(differences(released, Path.of("src/main/java"))).isEmpty();
    }

    @Test
    void aBreakAndAnUnmarkedAdditionAreFound() throws Exception {
        Path before = source(
                "before",
                "public class A { public void kept() {} public void gone() {} @Internal public void free() {} }");
        Path after = source(
                "after",
                "public class A { public void kept() {} public void added() {} @Internal public void marked() {} }");
        assertThat(differences(before, after))
                .containsExactlyInAnyOrder("broken: A.gone", "not marked @Internal: A.added");
    }

    private Path source(String name, String text) throws IOException {
        Path sources = Files.createDirectories(folder.resolve(name));
        Files.writeString(sources.resolve("A.java"), "import " + Internal.class.getName() + ";" + text);
        return sources;
    }

    private List<String> differences(Path before, Path after) throws Exception {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getClassPathEntries().addAll(List.of(CLASS_PATH.split(File.pathSeparator, -1)));
        List<JApiClass> types = new JarArchiveComparator(options).compare(jarOf(before), jarOf(after));
        List<String> differences = new ArrayList<>();
        for (JApiClass type : types) {
            String name = type.getFullyQualifiedName();
            if (isPublic(type.getOldClass().orElse(null))) {
                compare(type, name, differences);
            } else if (isPublic(type.getNewClass().orElse(null))) {
                differences.add("not marked @Internal: " + name);
            }
        }
        return differences;
    }

    private static void compare(JApiClass type, String name, List<String> differences) throws Exception {
        if (breaks(type) || !isPublic(type.getNewClass().orElse(null))) {
            differences.add("broken: " + name);
            return;
        }
        type.getMethods()
                .forEach(method -> compare(
                        name + "." + method.getName(),
                        method,
                        method.getOldMethod().orElse(null),
                        method.getNewMethod().orElse(null),
                        differences));
        type.getConstructors()
                .forEach(maker -> compare(
                        name + ".new",
                        maker,
                        maker.getOldConstructor().orElse(null),
                        maker.getNewConstructor().orElse(null),
                        differences));
        type.getFields()
                .forEach(field -> compare(
                        name + "." + field.getName(),
                        field,
                        field.getOldFieldOptional().orElse(null),
                        field.getNewFieldOptional().orElse(null),
                        differences));
    }

    private static void compare(
            String name, JApiCompatibility change, CtMember before, CtMember after, List<String> differences) {
        if (isPublic(before) && (breaks(change) || (after != null && !isPublic(after)))) {
            differences.add("broken: " + name);
        } else if (!isPublic(before) && isPublic(after) && !OBJECT_METHODS.contains(after.getName())) {
            differences.add("not marked @Internal: " + name);
        }
    }

    private static boolean breaks(JApiCompatibility change) {
        return change.getCompatibilityChanges().stream()
                .anyMatch(one -> !one.isBinaryCompatible() || !one.isSourceCompatible());
    }

    private static boolean isPublic(CtClass type) throws NotFoundException {
        return type != null
                && Modifier.isPublic(type.getModifiers())
                && !type.hasAnnotation(Internal.class)
                && (type.getDeclaringClass() == null || isPublic(type.getDeclaringClass()));
    }

    private static boolean isPublic(CtMember member) {
        return member != null
                && (Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers()))
                && !member.hasAnnotation(Internal.class);
    }

    private JApiCmpArchive jarOf(Path sources) throws IOException {
        Path classes = Files.createTempDirectory(folder, "classes-");
        try (Stream<Path> files = Files.walk(sources)) {
            run(
                    "javac",
                    Stream.concat(
                                    Stream.of("-proc:none", "-nowarn", "-cp", CLASS_PATH, "-d", classes.toString()),
                                    files.map(Path::toString).filter(file -> file.endsWith(".java")))
                            .toArray(String[]::new));
        }
        File jar = new File(classes + ".jar");
        run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
        return new JApiCmpArchive(jar, "unknown");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
