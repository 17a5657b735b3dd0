package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a test run what the manual tells people to run. */
final class Docs {
    private Docs() {}

    /** The first shell block under a heading. */
    static String commands(String page, String heading) throws IOException {
        return block(page, heading, "sh");
    }

    static String block(String page, String heading, String language) throws IOException {
        Matcher block = Pattern.compile(Pattern.quote(heading) + "\n.*?```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of(page)));
        assertThat(block.find()).as("commands under %s in %s", heading, page).isTrue();
        return block.group(1);
    }
}
