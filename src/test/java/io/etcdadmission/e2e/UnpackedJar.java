package io.etcdadmission.e2e;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The jar unpacked as in the image, with an archive of its classes. That halves the cost of each start. */
final class UnpackedJar {
    private static final Path FOLDER = Jar.FILE.resolveSibling("unpacked");
    private static final Path MAIN = FOLDER.resolve(Jar.FILE.getFileName());
    private static final Path CLASSES = FOLDER.resolve("classes.jsa");

    private UnpackedJar() {}

    /** The arguments of {@code java} that start it. The JVMs that run tests side by side share one copy. */
    static synchronized List<String> arguments() throws IOException, InterruptedException {
        try (FileChannel lock = FileChannel.open(
                Jar.FILE.resolveSibling("unpacked.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (CLASSES.toFile().lastModified() < Jar.FILE.toFile().lastModified()) {
                FileSystemUtils.deleteRecursively(FOLDER);
                java("-Djarmode=tools", "-jar", Jar.FILE, "extract", "--destination", FOLDER);
                java(
                        "-XX:ArchiveClassesAtExit=" + CLASSES,
                        "-jar",
                        MAIN,
                        "--port=0",
                        "--metrics-port=0",
                        "--exit-when-ready");
            }
        }
        // Another Java ignores the archive, and would say so among the program's output.
        return List.of("-XX:SharedArchiveFile=" + CLASSES, "-Xlog:cds*=off", "-jar", MAIN.toString());
    }

    private static void java(Object... arguments) throws IOException, InterruptedException {
        Child.run(
                        Stream.concat(
                                        Jar.QUICK_JAVA.stream(),
                                        Stream.of(arguments).map(String::valueOf))
                                .toList(),
                        "")
                .succeeded();
    }
}
