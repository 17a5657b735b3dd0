package io.etcdadmission.policy;

import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What an administrator chooses about the policy.
 *
 * @param actions by rule id, in place of the profile's
 * @param namespaces in order; each that matches overrides what came before
 * @param allowedRepositories empty to allow any
 * @param forms the forms that are switched on
 */
public record Settings(
        Profile profile,
        Defaults defaults,
        Map<String, Action> actions,
        List<NamespaceActions> namespaces,
        List<Glob> allowedRepositories,
        List<String> waiverGroups,
        @Internal List<Form> forms) {
    public static final Settings DEFAULT = new Settings(
            Profile.STANDARD, Defaults.OPERATOR, Map.of(), List.of(), List.of(), List.of("system:masters"));

    @Internal
    public Settings {}

    public Settings(
            Profile profile,
            Defaults defaults,
            Map<String, Action> actions,
            List<NamespaceActions> namespaces,
            List<Glob> allowedRepositories,
            List<String> waiverGroups) {
        this(profile, defaults, actions, namespaces, allowedRepositories, waiverGroups, Forms.DEFAULT);
    }

    public record NamespaceActions(List<Glob> match, Map<String, Action> actions) {}

    public Settings withProfile(Profile other) {
        return new Settings(other, defaults, actions, namespaces, allowedRepositories, waiverGroups, forms);
    }

    @Internal
    public Settings withForms(List<Form> others) {
        return new Settings(profile, defaults, actions, namespaces, allowedRepositories, waiverGroups, others);
    }

    /** Returns settings with these actions on top of the general ones, and with no per-namespace actions. */
    public Settings withActions(Map<String, Action> more) {
        Map<String, Action> merged = new HashMap<>(actions);
        merged.putAll(more);
        return new Settings(profile, defaults, merged, List.of(), allowedRepositories, waiverGroups, forms);
    }

    /** The action where no entry of {@link #namespaces} says otherwise. */
    public Action actionFor(Rule rule) {
        return actions.getOrDefault(rule.id(), profile.actionFor(rule.severity()));
    }

    /** The settings whose {@link #actionFor} holds in one namespace. */
    Settings in(String namespace) {
        Settings local = this;
        for (NamespaceActions entry : namespaces) {
            if (entry.match().stream().anyMatch(glob -> glob.matches(namespace))) {
                local = local.withActions(entry.actions());
            }
        }
        return local;
    }
}
