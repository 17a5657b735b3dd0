package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.shell.Launch;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import io.etcdadmission.shell.Unfollowable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * The ways in which a command line starts etcd through wrappers, shells and scripts.
 *
 * @param adjustment adds what else is known to each start
 */
public record Script(
        List<Text> command, Environment environment, Shell shell, Consumer<Invocation.Builder> adjustment) {
    /** These can neither change the cluster's members nor put data in place. */
    private static final Set<String> HARMLESS = Set.of(
            StringUtils.split(
                    "awk basename cat chmod chown cut date dig dirname echo env expr getent grep head host hostname id ip ls mkdir nc nslookup ping printf sed seq sleep sort tail tee touch tr uname wc which"));

    /**
     * Returns the first start, and then a restart if the script treats that differently. If either can go several ways,
     * what all of them have in common comes first, and then each of them.
     */
    public List<EtcdStart> starts() {
        try {
            ScriptHost empty = new ScriptHost(environment, false, ScriptHost::startsEtcd);
            List<EtcdStart> starts = new ArrayList<>(follow(empty, "", false));
            if (empty.wasAskedForData()) {
                starts.addAll(follow(
                        new ScriptHost(environment, true, ScriptHost::startsEtcd),
                        starts.isEmpty() ? "" : "#restart",
                        true));
            }
            return starts.isEmpty()
                    ? unread(
                            "etcd is started by a program or a file that is not in the input",
                            "run check with the ConfigMap that holds it, or make etcd itself the command")
                    : starts;
        } catch (Unfollowable e) {
            return unread(
                    "the script that starts etcd cannot be followed, as " + e.getMessage(),
                    "simplify the script, or make etcd itself the command");
        }
    }

    private List<EtcdStart> unread(String problem, String fix) {
        Invocation.Builder settings = environment.newSettings();
        adjustment.accept(settings);
        settings.mayGetMore();
        settings.noteUnseen(problem, fix);
        return List.of(new EtcdStart("", settings.build(), true, false));
    }

    private List<EtcdStart> follow(ScriptHost host, String key, boolean hasData) {

        Shell.Outcome outcome =
                shell.follow(command, environment.shellVariables(), Texts.ofValue(environment.folder()), host);
        boolean isPrepared = !HARMLESS.containsAll(outcome.programs());
        List<Launch> launches = outcome.launches();
        BiFunction<Launch, Boolean, Invocation> invocation = (launch, isCertain) -> {
            Invocation.Builder settings = settingsOf(launch);
            for (Text stray : outcome.strayFlags()) {
                String name = StringUtils.substringBefore(stray.toString().substring(2), '=');
                FlagTable.inAnyRelease(name)
                        .ifPresent(flag -> settings.ignore(new Invocation.Malformed(
                                environment.texts().placeOf(stray.origin(), name, environment.argumentsField()),
                                "etcd does not get " + name + ", as its command has ended above this line",
                                "end the line above with a backslash, and put no comment between the lines",
                                List.of(name))));
            }
            if (!isCertain || outcome.mayEndOtherwise()) {
                settings.mayNeverRun();
            }
            // A script that calls etcdctl takes some of its branches only after it has added the member.
            if (hasData || (!isCertain && isPrepared)) {
                settings.isPastBootstrap();
            }
            return environment.build(settings);
        };
        List<EtcdStart> starts = new ArrayList<>();
        if (!launches.isEmpty()) {
            starts.add(new EtcdStart(
                    key,
                    invocation.apply(launches.size() == 1 ? launches.get(0) : SharedLaunch.of(launches), true),
                    isPrepared,
                    true));
        }
        for (int i = 0; launches.size() > 1 && i < launches.size(); i++) {
            starts.add(new EtcdStart(key + "#" + i, invocation.apply(launches.get(i), false), isPrepared, true));
        }
        return starts;
    }

    private Invocation.Builder settingsOf(Launch launch) {
        Invocation.Builder settings = environment.newSettings();
        settings.startIn(Texts.valueOf(launch.folder()));
        adjustment.accept(settings);
        List<Text> arguments = launch.words().subList(1, launch.words().size());
        Arguments.parse(arguments, environment.texts(), environment.argumentsField(), settings);
        if (arguments.stream().anyMatch(Text::hasUnknownPart)) {
            settings.noteUnseen(
                    "values that are known only when the command runs are not judged", "write out those that can be");
        }
        Variables exported =
                environment.variables().exportedIn(launch, environment.texts(), environment.argumentsField());
        exported.addUnseenTo(settings);
        exported.addTo(settings, variable -> !Bitnami.readsItself(variable.name()));
        return settings;
    }
}
