package io.etcdadmission.cli.report;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** Why a built-in rule's fault matters, and what to do about it, in Markdown. */
public record RuleText(String why, String fix) {

    /** Returns the texts by rule id. */
    public static Map<String, RuleText> all() {
        try (InputStream file = RuleText.class.getResourceAsStream("/io/etcdadmission/cli/rule-texts.yaml")) {
            return new YAMLMapper().readValue(file, new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
