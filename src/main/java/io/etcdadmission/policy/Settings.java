package io.etcdadmission.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        Defaulter.ImageDefaults defaults,
        Map<String, Action> actions,
        List<NamespaceActions> namespaces,
        List<Glob> allowedRepositories,
        List<String> waiverGroups,
        List<Form> forms,
        List<CustomRule> custom,
        List<ExceptionEntry> exceptions) {

    /** The settings without a policy file. */
    public static Settings byDefault(List<Form> forms) {
        return new Settings(
                Profile.STANDARD,
                Defaulter.ImageDefaults.NONE,
                Map.of(),
                List.of(),
                List.of(),
                List.of("system:masters"),
                forms,
                List.of(),
                List.of());
    }

    public record NamespaceActions(List<Glob> match, Map<String, Action> actions, Optional<Profile> profile) {}

    public Settings withProfile(Profile other) {
        return new Settings(
                other, defaults, actions, namespaces, allowedRepositories, waiverGroups, forms, custom, exceptions);
    }

    public Settings withForms(List<Form> others) {
        return new Settings(
                profile, defaults, actions, namespaces, allowedRepositories, waiverGroups, others, custom, exceptions);
    }

    /** Returns settings with these actions on top of the general ones, and with no per-namespace actions. */
    public Settings withActions(Map<String, Action> more) {
        Map<String, Action> merged = new HashMap<>(actions);
        merged.putAll(more);
        return new Settings(
                profile, defaults, merged, List.of(), allowedRepositories, waiverGroups, forms, custom, exceptions);
    }

    /** Returns the settings that hold where this entry of {@link #namespaces} matches, and no other. */
    public Settings under(NamespaceActions entry) {
        return withActions(entry.actions()).withProfile(entry.profile().orElse(profile));
    }

    public Settings withExceptions(List<ExceptionEntry> others) {
        return new Settings(
                profile, defaults, actions, namespaces, allowedRepositories, waiverGroups, forms, custom, others);
    }

    public Optional<CustomRule> customRule(String id) {
        return custom.stream().filter(own -> own.rule().id().equals(id)).findFirst();
    }

    /** The action where no entry of {@link #namespaces} says otherwise. */
    public Action actionFor(Rule rule) {
        Action action = actions.getOrDefault(rule.id(), profile.actionFor(rule.severity()));
        return profile == Profile.WARN && action == Action.DENY && !rule.isMandatory() ? Action.WARN : action;
    }

    /** The settings whose {@link #actionFor} holds in one namespace. */
    Settings in(String namespace) {
        Settings local = this;
        for (NamespaceActions entry : namespaces) {
            if (entry.match().stream().anyMatch(glob -> glob.matches(namespace))) {
                local = local.under(entry);
            }
        }
        return local;
    }
}
