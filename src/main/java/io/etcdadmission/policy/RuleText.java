package io.etcdadmission.policy;

/** What a rule checks, why its fault matters, and what to do about it. The built-in rules' texts are in Markdown. */
public record RuleText(String checks, String why, String fix) {
    public RuleText plain() {
        return new RuleText(withoutMarkdown(checks), withoutMarkdown(why), withoutMarkdown(fix));
    }

    private static String withoutMarkdown(String text) {
        return text.replaceAll("\\[([^\\[\\]]+)]\\([^)]+\\)", "$1").replace("`", "");
    }
}
