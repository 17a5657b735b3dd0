package io.etcdadmission.e2e;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs the commands of one page in order, as if in one terminal. */
final class ManualPage {
    private static final Pattern BLOCK = Pattern.compile("```(sh|console)\n(.*?)```", Pattern.DOTALL);

    private final Deque<MatchResult> blocks;
    private final Path root;
    private final Path kubeconfig;
    private final Path state;
    private final UnaryOperator<String> adaptation;

    /** {@code adaptation} puts in what differs on this machine, such as a port. */
    ManualPage(Path root, String page, Path kubeconfig, Path scratch, UnaryOperator<String> adaptation)
            throws IOException {
        this.root = root;
        this.kubeconfig = kubeconfig;
        this.adaptation = adaptation;
        state = Files.writeString(Files.createTempFile(scratch, "terminal-", ""), "export TMPDIR='" + scratch + "'\n");
        blocks = BLOCK.matcher(Files.readString(root.resolve(page))).results().collect(toCollection(ArrayDeque::new));
    }

    /** Takes the next commands, for a test that starts them itself. */
    String take() {
        return adaptation.apply(blocks.remove().group(2));
    }

    /** If the page shows the output, it must be that, up to a line with three dots. */
    Child.Result runNext() throws Exception {
        boolean showsOutput = blocks.element().group(1).equals("console");
        String block = blocks.remove().group(2);
        Child.Result result = run(showsOutput ? block.substring(2, block.indexOf('\n')) : block);
        if (showsOutput) {
            String shown = block.substring(block.indexOf('\n') + 1);
            assertThat(
                            shown.endsWith("...\n")
                                    ? result.output()
                                                    .substring(
                                                            0,
                                                            Math.min(
                                                                    shown.length() - 4,
                                                                    result.output()
                                                                            .length()))
                                            + "...\n"
                                    : result.output())
                    .isEqualTo(shown);
        }
        return result;
    }

    Child.Result run(String commands) throws Exception {
        return KubeTools.shell(
                ". '%s'\n%s\n{ export -p; echo \"cd '$PWD'\"; } >'%1$s'".formatted(state, adaptation.apply(commands)),
                kubeconfig,
                root);
    }

    void assertAllHaveRun() {
        assertThat(blocks).map(block -> block.group(2)).isEmpty();
    }
}
