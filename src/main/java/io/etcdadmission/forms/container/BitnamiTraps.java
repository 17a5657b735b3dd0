package io.etcdadmission.forms.container;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The variables with which Bitnami's script exits, or starts another etcd than the one that was meant.
 *
 * @param list the field that holds the variables
 */
public record BitnamiTraps(Command command, Variables variables, ContainerFiles files, FieldPath list) {
    private static final String ALLOW_NONE = "ALLOW_NONE_AUTHENTICATION";
    private static final String PASSWORD = "ETCD_ROOT_PASSWORD";
    private static final String SNAPSHOT_FILE = "ETCD_INIT_SNAPSHOT_FILENAME";
    private static final List<String> NEEDED_TO_SERVE =
            List.of("NAME", "LISTEN_CLIENT_URLS", "LISTEN_PEER_URLS", "INITIAL_ADVERTISE_PEER_URLS");

    /** With {@code runsFromFile}, the stored container has an {@code ETCD_CFG_*} variable too. */
    public Stream<Fault> all(boolean hasVolume, boolean runsFromFile) {
        return command.start() != Command.Start.BITNAMI_SETUP
                ? Stream.empty()
                : Stream.of(authentication(), snapshot(), configFile(hasVolume, runsFromFile))
                        .flatMap(Optional::stream);
    }

    private static boolean isYes(Setting variable) {
        return variable.text().matches("(?i)1|yes|true");
    }

    private boolean mayHave(String name) {
        return !variables.areComplete()
                || variables.named(name).isPresent()
                || variables.named(name + Bitnami.FILE_SUFFIX).isPresent();
    }

    private Optional<Fault> authentication() {
        boolean mayBeGiven = mayHave(PASSWORD)
                || mayHave(ALLOW_NONE + Bitnami.FILE_SUFFIX)
                || variables
                        .named(ALLOW_NONE)
                        .filter(allow -> !allow.isLiteral() || isYes(allow))
                        .isPresent();
        return mayBeGiven
                ? Optional.empty()
                : Optional.of(new Fault(
                        list,
                        "Bitnami's script exits unless it has a root password or is told to do without one",
                        "set " + PASSWORD + " from a Secret, or set " + ALLOW_NONE + " to \"yes\""));
    }

    private Optional<Fault> snapshot() {
        return variables
                .named("ETCD_START_FROM_SNAPSHOT")
                .filter(start -> isYes(start) && !mayHave(SNAPSHOT_FILE))
                .map(start -> new Fault(
                        start.origin(),
                        "Bitnami's script exits at every start unless it finds the snapshot, and no file is named",
                        "set " + SNAPSHOT_FILE + ", or remove this variable",
                        start.content()));
    }

    private Optional<Fault> configFile(boolean hasVolume, boolean runsFromFile) {
        boolean movesData = variables.named(Bitnami.KEY_PREFIX + "DATA_DIR").isEmpty();
        Optional<String> lost = NEEDED_TO_SERVE.stream()
                .filter(name -> variables.named(Flag.VARIABLE_PREFIX + name).isPresent()
                        && variables.named(Bitnami.KEY_PREFIX + name).isEmpty())
                .findFirst();
        if (files.mayProvide(Bitnami.CONFIG_FILE) || (!movesData && lost.isEmpty())) {
            return Optional.empty();
        }

        return Bitnami.keysIn(command, variables).stream()
                .findFirst()
                .map(key -> new Fault(
                                key.origin(),
                                UserText.plain(key.name())
                                        + " makes Bitnami's script start etcd from a configuration file, so etcd ignores "
                                        + (movesData
                                                ? "the other variables and keeps its data outside "
                                                        + Bitnami.DATA_FOLDER
                                                : Flag.VARIABLE_PREFIX + lost.orElseThrow()
                                                        + " and the other variables"),
                                (runsFromFile && movesData
                                                ? "take a snapshot, as a restart loses that data, and restore it into a new workload in which you "
                                                : "")
                                        + "write "
                                        + UserText.plain(key.name().replace(Bitnami.KEY_PREFIX, Flag.VARIABLE_PREFIX))
                                        + (movesData ? "" : ", and likewise for the others"),
                                List.of(key.name()))
                        .doubting(
                                !variables.areComplete() || (movesData && !hasVolume)
                                        ? "no volume is known to be at stake"
                                        : Bitnami.doubtOnKeys(command.image().release())));
    }
}
