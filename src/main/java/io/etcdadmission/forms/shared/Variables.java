package io.etcdadmission.forms.shared;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.shell.Launch;
import io.etcdadmission.shell.Text;
import io.etcdadmission.text.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The variables that a process is started with. */
public final class Variables {
    /** What else there is to know about a variable. */
    public enum Trait {
        /** Its value is in a Secret or a ConfigMap that is out of sight. */
        UNSEEN,
        MAY_BE_ABSENT,
        /** It is meant to be replaced by a later one of its name, as a default is. */
        REPLACEABLE
    }

    private final List<Setting> all = new ArrayList<>();
    private final Map<String, Setting> byName = new LinkedHashMap<>();
    private final Map<String, Set<Trait>> traits = new HashMap<>();
    private final Set<UnseenSettings> unseen = new LinkedHashSet<>();
    private final Predicate<String> isFilledIn;

    /** Takes the test of whether a variable has been filled into another value. Such a one need not be meant for etcd. */
    public Variables(Predicate<String> isFilledIn) {
        this.isFilledIn = isFilledIn;
    }

    /** Adds a variable. Its value is empty if it is not known. */
    public void add(String name, Optional<String> value, String written, Origin origin, Set<Trait> its) {
        Setting variable = new Setting(
                Setting.Source.VARIABLE, all.size(), name, value.orElse(written), value.isPresent(), written, origin);
        if (has(name, Trait.REPLACEABLE)) {
            all.remove(byName.get(name));
        }
        all.add(variable);
        byName.put(name, variable);
        traits.put(name, its);
    }

    /** Adds a variable that a later one may replace. */
    public void add(String name, Text value, Origin origin) {
        add(name, Texts.valueOf(value), Texts.shown(value), origin, Set.of(Trait.REPLACEABLE));
    }

    public void remove(String name) {
        all.remove(byName.remove(name));
    }

    /** Records that there may be variables besides these. */
    public void mayHaveMore(String problem, String fix) {
        unseen.add(new UnseenSettings(problem, fix));
    }

    /** Like {@link #mayHaveMore}, for variables that would also win over those that have been added so far. */
    public void mayBeReplaced(String problem, String fix) {
        mayHaveMore(problem, fix);
        all.replaceAll(old ->
                new Setting(old.source(), old.index(), old.name(), old.text(), false, old.written(), old.origin()));
        all.forEach(variable -> byName.put(variable.name(), variable));
    }

    public boolean areComplete() {
        return unseen.isEmpty();
    }

    private boolean has(String name, Trait trait) {
        return traits.getOrDefault(name, Set.of()).contains(trait);
    }

    public List<Setting> all() {
        return Collections.unmodifiableList(all);
    }

    /** The variable of that name, unless it is absent or empty. */
    public Optional<Setting> named(String name) {
        return Optional.ofNullable(byName.get(name)).filter(variable -> !variable.isEmpty());
    }

    /** The values for a shell. A secret counts as unknown, so that no finding quotes a text that it was filled into. */
    public Map<String, Text> values() {
        Map<String, Text> values = new HashMap<>();
        byName.forEach((name, variable) -> values.put(
                name,
                Texts.ofValue(Optional.of(variable.text())
                        .filter(any ->
                                variable.isLiteral() && !has(name, Trait.MAY_BE_ABSENT) && !Secrets.areUnder(name)))));
        return values;
    }

    /** The variables that a script has made of these. Those that it passes on untouched keep their places. */
    public Variables exportedIn(Launch launch, Texts texts, FieldPath script) {
        Variables exported = new Variables(name -> isFilledIn.test(name) || texts.refersTo(name));
        exported.unseen.addAll(unseen);
        Map<String, Text> before = values();
        for (Setting old : all) {
            Launch.Export now = launch.variables().get(old.name());
            if (now != null && now.origin() == Text.NOWHERE && now.value().equals(before.get(old.name()))) {
                exported.add(
                        old.name(),
                        Optional.of(old.text()).filter(any -> old.isLiteral()),
                        old.written(),
                        old.origin(),
                        requireNonNull(traits.get(old.name())));
            }
        }
        launch.variables().forEach((name, now) -> {
            if (!exported.byName.containsKey(name)) {
                exported.add(name, now.value(), texts.placeOf(now.origin(), name, script));
            }
        });
        if (launch.mayHaveMoreVariables()) {
            exported.mayHaveMore(
                    "the script may export variables that cannot be foreseen", "set them in the script itself");
        }
        return exported;
    }

    /**
     * Adds the variables that are meant for etcd, and that pass the test. Call it after the arguments are expanded,
     * because a variable that only fills in other values is left out.
     */
    public void addTo(Invocation.Builder settings, Predicate<Setting> reachesEtcd) {
        for (Setting variable : all) {
            String name = variable.name();
            boolean hasPrefix = name.startsWith(Flag.VARIABLE_PREFIX);
            boolean isRead =
                    hasPrefix ? FlagTable.inAnyRelease(variable.flagName()).isPresent() : GoRuntime.reads(name);
            if (has(name, Trait.UNSEEN) && (isRead || isFilledIn.test(name))) {
                settings.noteUnseen(
                        "values from Secrets, and from ConfigMaps that are not in the input, are not judged",
                        "check those ConfigMaps in the same run");
            }
            if (isRead && !variable.isLiteral() && Sops.isCiphertext(variable.text())) {
                Placeholders.note(variable.text(), settings);
            }
            if (isRead && has(name, Trait.MAY_BE_ABSENT)) {
                settings.mayGetMore();
            } else if ((isRead || (hasPrefix && !isFilledIn.test(name))) && reachesEtcd.test(variable)) {
                settings.add(variable);
            }
        }
    }

    /** Records the variables that are out of sight. */
    public void addUnseenTo(Invocation.Builder settings) {
        for (UnseenSettings more : unseen) {
            settings.mayGetMore();
            settings.noteUnseen(more.problem(), more.fix());
        }
    }
}
