package io.etcdadmission.restmapper;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one discovery found, and the rules that match names against it. An empty group or version stands for any.
 *
 * @param resources in priority order: the core group, then the others as listed, each with its preferred version first
 */
record Catalog(List<ApiResource> resources, List<GroupVersion> failed) {
    /** Matches a plural, singular or short name. Without a version, a prefix of the group is enough. */
    private Matches byResource(String name, String group, String version) {
        Predicate<GroupVersion> place = candidate -> version.isEmpty()
                ? candidate.group().startsWith(group)
                : candidate.version().equals(version)
                        && (group.isEmpty() || candidate.group().equals(group));
        String lowerCase = name.toLowerCase(Locale.ROOT);
        List<ApiResource> meant = expansions(name, group);
        return meant.isEmpty()
                ? matching(place, resource -> resource.isNamed(lowerCase))
                // As in kubectl, a version given with a short name is ignored.
                : new Matches(meant, false, failed.stream().filter(place).toList());
    }

    private List<ApiResource> expansions(String shortName, String group) {
        Predicate<ApiResource> inGroup =
                resource -> group.isEmpty() || resource.group().equals(group);
        if (resources.stream().filter(inGroup).anyMatch(resource -> resource.isNamed(shortName))) {
            return List.of();
        }
        List<ApiResource> holders = resources.stream()
                .filter(resource -> resource.shortNames().contains(shortName))
                .toList();
        List<ApiResource> exact = holders.stream().filter(inGroup).toList();
        return exact.isEmpty()
                ? holders.stream()
                        .filter(resource -> resource.group().startsWith(group))
                        .toList()
                : exact;
    }

    /** Matches a kind, as written or in lower case, or its List kind. Here an empty group means the core group. */
    Matches byKind(String kind, String group, String version) {
        Predicate<GroupVersion> place = candidate -> candidate.group().equals(group)
                && (version.isEmpty() || candidate.version().equals(version));
        Matches own = matching(
                place,
                resource -> resource.kind().equals(kind)
                        || resource.kind().toLowerCase(Locale.ROOT).equals(kind));
        return own.all().isEmpty() ? matching(place, resource -> kind.equals(resource.kind() + "List")) : own;
    }

    /** Tries each reading of the argument in the order that kubectl does, and returns the first that matches. */
    Matches byArgument(String argument) {
        String[] two = argument.split("\\.", 2);
        String[] three = argument.split("\\.", 3);
        String group = two.length == 2 ? two[1] : "";
        List<Matches> tries = new ArrayList<>();
        if (two.length == 1) {
            tries.add(byCategory(argument));
        }
        if (three.length == 3) {
            tries.add(byResource(three[0], three[2], three[1]));
        }
        tries.add(byResource(two[0], group, ""));
        if (three.length == 3) {
            tries.add(byKind(three[0], three[2], three[1]));
        }
        tries.add(byKind(two[0], group, ""));
        return tries.stream()
                .filter(found -> !found.all().isEmpty())
                .findFirst()
                .orElseGet(() -> new Matches(
                        List.of(),
                        false,
                        tries.stream()
                                .flatMap(found -> found.undiscovered().stream())
                                .distinct()
                                .toList()));
    }

    private Matches byCategory(String category) {
        Set<String> named = new HashSet<>();
        List<ApiResource> members = resources.stream()
                .filter(resource -> resource.categories().contains(category) && named.add(resource.qualifiedName()))
                .toList();
        return new Matches(members, true, failed);
    }

    private Matches matching(Predicate<GroupVersion> place, Predicate<ApiResource> name) {
        return new Matches(
                resources.stream()
                        .filter(name)
                        .filter(resource -> place.test(new GroupVersion(resource.group(), resource.version())))
                        .toList(),
                false,
                failed.stream().filter(place).toList());
    }
}
