package io.etcdadmission.source;

import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.forms.workload.ShellScript;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells whether a systemd unit or drop-in runs etcd. It does not work out the settings. */
record SystemdUnit(String file, String text) {
    private static final Pattern SECTION = Pattern.compile("(?m)^\\[Service]\\s*$");
    private static final Pattern COMMAND = Pattern.compile("(?m)^ *ExecStart *=[-@:+! ]*(.*)");
    private static final Pattern OF_ETCD =
            Pattern.compile("(?:.*/)?etcd(?:-member|@[^/]*)?\\.service(?:\\.d/[^/]*|\\.\\w+)?");
    private static final Pattern VARIABLE = Pattern.compile("(?m)^ *Environment *=.*\\bETCD_");
    private static final Pattern SETTINGS_FILE =
            Pattern.compile("(?m)(?:--config-file[= ]|^ *EnvironmentFile *=-?)(\\S+)");

    static boolean isOne(String text) {
        return SECTION.matcher(text).find();
    }

    Optional<UnreadEtcd> asUnread() {
        List<String> commands = COMMAND.matcher(text.replaceAll("\\\\\\R", " "))
                .results()
                .map(line -> line.group(1))
                .toList();
        boolean hasVariables = VARIABLE.matcher(text).find();
        boolean runsEtcd =
                commands.stream().anyMatch(command -> ShellScript.startsEtcd(command) || command.contains("--etcd-arg"))
                        || (OF_ETCD.matcher(file).matches() && (hasVariables || !commands.isEmpty()));
        if (!runsEtcd) {
            return Optional.empty();
        }
        boolean hasSettings = hasVariables
                || commands.stream()
                        .anyMatch(
                                command -> command.replace(" --config-file", "").contains(" -"));
        Optional<String> settingsFile = SETTINGS_FILE
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(any -> !hasSettings)
                .reduce((earlier, later) -> later);
        return Optional.of(UnreadEtcd.ofText(
                file,
                text,
                new UnseenSettings(
                        "the rules do not read systemd units",
                        "move all of its settings to an EnvironmentFile, and check that file in the same run"),
                settingsFile));
    }
}
