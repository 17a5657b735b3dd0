package io.etcdadmission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** A command that ran in this process. */
public record CommandRun(int exitCode, String out, String err) {
    /** An array among the arguments stands for its entries. */
    public static CommandRun of(Object... arguments) {
        return writingTo(new StringWriter(), arguments);
    }

    public static CommandRun writingTo(StringWriter out, Object... arguments) {
        String[] words = Stream.of(arguments)
                .flatMap(argument -> argument instanceof String[] several ? Stream.of(several) : Stream.of(argument))
                .map(String::valueOf)
                .toArray(String[]::new);
        StringWriter err = new StringWriter();
        Fixtures.quietenTheClient();
        int exitCode = Application.commandLine(words[0])
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words);
        return new CommandRun(exitCode, out.toString(), err.toString());
    }

    public JsonNode json() {
        return Fixtures.json(out);
    }

    /** Of JSON output, each object's findings or notes, as the hooks word them. */
    public List<String> remarks(String member, String action) {
        return json().required("results")
                .valueStream()
                .flatMap(result -> result.path(member).valueStream())
                .filter(remark -> remark.get("action").asText().equals(action))
                .map(remark -> remark.get("field").asText() + ": "
                        + remark.get("message").asText())
                .toList();
    }

    public List<String> denials() {
        return remarks("findings", "deny");
    }

    public List<String> notes() {
        return remarks("notes", "note");
    }

    /** The one line of a run that exited with 2 and printed nothing else. */
    public String onlyError() {
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).startsWith("etcd-admission: ");
        assertThat(exitCode).isEqualTo(2);
        return err.substring("etcd-admission: ".length()).strip();
    }
}
