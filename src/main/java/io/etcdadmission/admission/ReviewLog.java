package io.etcdadmission.admission;

import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.text.UserText;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** One line per call. The text log shows the message, and the JSON log adds the same values as fields. */
record ReviewLog(Logger logger) {
    void write(Hook hook, Outcome outcome) {
        Level level = switch (outcome.result()) {
            case ADMITTED -> outcome.waived().isEmpty() && outcome.excepted().isEmpty() ? Level.DEBUG : Level.INFO;
            case DENIED -> outcome.isRepeat() ? Level.DEBUG : Level.INFO;
            case REFUSED, OVERLOADED -> Level.WARN;
            case FAILED -> Level.ERROR;
        };
        if (level == Level.DEBUG && !logger.isDebugEnabled()) {
            return;
        }
        Subject subject = outcome.subject();
        LoggingEventBuilder event = logger.atLevel(level)
                .addKeyValue("result", outcome.result().toString())
                .addKeyValue("hook", hook.toString());
        StringBuilder line =
                new StringBuilder().append(outcome.result()).append(" hook=").append(hook);
        addUsersText("uid", subject.uid(), event, line);
        addUsersText("user", subject.user(), event, line);
        addUsersText("operation", subject.operation(), event, line);
        addUsersText("namespace", subject.namespace(), event, line);
        addUsersText("name", subject.name(), event, line);
        if (subject.isDryRun()) {
            event = event.addKeyValue("dryRun", true);
            line.append(" dryRun=true");
        }
        addRules("rules", outcome.deniedBy(), event, line);
        addRules("waived", outcome.waived(), event, line);
        addRules("excepted", outcome.excepted(), event, line);
        if (!outcome.cause().isEmpty()) {
            line.append(": ").append(outcome.cause());
        }
        event.log("{}", line);
    }

    @SuppressWarnings("CheckReturnValue") // the builder returns itself
    private static void addRules(String key, List<String> rules, LoggingEventBuilder event, StringBuilder line) {
        if (!rules.isEmpty()) {
            event.addKeyValue(key, rules);
            line.append(' ').append(key).append('=').append(String.join(",", rules));
        }
    }

    @SuppressWarnings("CheckReturnValue") // the builder returns itself
    private static void addUsersText(String key, String value, LoggingEventBuilder event, StringBuilder line) {
        event.addKeyValue(key, UserText.plainName(value));
        line.append(' ').append(key).append('=').append(UserText.quotedName(value));
    }
}
