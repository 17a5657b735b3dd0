package io.etcdadmission.etcd;

import java.util.ArrayList;
import java.util.List;

/** A file that a setting makes etcd open. */
public record FileUse(Setting setting, String path, Kind kind) {
    public enum Kind {
        READ,
        LOG,
        /** The path is systemd's socket. */
        JOURNAL
    }

    /** Returns the files that the user's own settings name. */
    public static List<FileUse> in(Configuration configuration) {
        List<FileUse> uses = new ArrayList<>();
        for (Setting setting : configuration.written()) {
            String flag = configuration.table().setBy(setting).map(Flag::name).orElse("");
            if (!setting.isLiteral() || setting.isEmpty() || setting.isImplied()) {
                continue;
            }
            if (flag.endsWith("-file") && !flag.equals("config-file")) {
                uses.add(new FileUse(setting, Folders.cleaned(setting.text()), Kind.READ));
            } else if (flag.equals(AuthToken.FLAG)) {
                AuthToken.keyFiles(setting)
                        .forEach(key -> uses.add(new FileUse(setting, Folders.cleaned(key), Kind.READ)));
            } else if (flag.equals(LogSettings.OUTPUTS)) {
                LogSettings.files(configuration)
                        .forEach(file -> uses.add(
                                file.equals(LogSettings.JOURNAL)
                                        ? new FileUse(setting, "/run/systemd/journal/socket", Kind.JOURNAL)
                                        : new FileUse(setting, Folders.cleaned(file), Kind.LOG)));
            }
        }
        return uses;
    }
}
