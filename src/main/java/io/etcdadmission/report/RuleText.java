package io.etcdadmission.report;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.rules.SharedRules;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Why a built-in rule's fault matters, and what to do about it, in Markdown. */
public record RuleText(String why, String fix) {

    /** Returns the texts by rule id. Those of a form's own rules lie in that form's package. */
    public static Map<String, RuleText> all() {
        Map<String, RuleText> texts = new HashMap<>();
        Stream.concat(Stream.of(SharedRules.class), Forms.ALL.stream().map(Form::getClass))
                .distinct()
                .forEach(owner -> texts.putAll(read(owner, "rule-texts.yaml", RuleText.class)));
        return texts;
    }

    /** Reads a resource that has an entry for each of some rules. One that does not exist has none. */
    static <T> Map<String, T> read(Class<?> owner, String name, Class<T> type) {
        try (InputStream file = owner.getResourceAsStream(name)) {
            return file == null
                    ? Map.of()
                    : new YAMLMapper().readerForMapOf(type).readValue(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
