package io.etcdadmission.check;

import io.etcdadmission.source.repository.Inputs.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Says which old copy of an object each new one replaces, when several files or overlays hold one name. */
final class PathPairing {

    private final Set<ObjectCopy> oldLeft;
    private final Set<ObjectCopy> newLeft;
    private final Map<String, ObjectCopy> oldByFile = new HashMap<>();
    private final Map<String, ObjectCopy> newByFile = new HashMap<>();
    private final Map<String, List<ObjectCopy>> pairs = new HashMap<>();
    private final BiPredicate<ObjectCopy, ObjectCopy> mayPair;

    /**
     * Pairs the copies, from the surest match to the least sure.
     *
     * @param mayPair takes an old and a new copy that are in different files
     */
    PathPairing(List<ObjectCopy> olds, List<ObjectCopy> news, BiPredicate<ObjectCopy, ObjectCopy> mayPair) {
        this.mayPair = mayPair;
        oldLeft = new LinkedHashSet<>(olds);
        newLeft = new LinkedHashSet<>(news);
        olds.forEach(old -> oldByFile.put(old.file, old));
        news.forEach(now -> newByFile.put(now.file, now));

        pairInPlace((old, now) -> !isHandedOver(old, now));
        pairMoved((old, now) ->
                now.isInIncludedKustomization() && old.role == now.role && !oldByFile.containsKey(now.file));
        pairMoved((old, now) -> now.isTopLevel() && mayTakeOver(old, now));
        pairInPlace((old, now) -> now.role != Role.UNLISTED);
        pairMoved((old, now) -> now.role == Role.UNLISTED
                ? old.role == Role.UNLISTED
                : now.isInIncludedKustomization()
                        && (old.isInIncludedKustomization() || now.inputs.includes(now.file, old.file)));

        // These replace nothing, but they are not new either, so a fault that they had stays a warning.
        for (ObjectCopy now : newLeft) {
            olds.stream()
                    .filter(old -> now.role == Role.UNLISTED
                            ? old.file.equals(now.file)
                            : now.isTopLevel() && now.inputs.includes(now.file, old.file) && now.hasSameContent(old))
                    .findFirst()
                    .ifPresent(old -> pairs.put(now.file, List.of(old)));
        }
    }

    /** More than one if they match equally well. */
    List<ObjectCopy> replacedBy(String newFile) {
        return pairs.getOrDefault(newFile, List.of());
    }

    Set<ObjectCopy> notReplaced() {
        return oldLeft;
    }

    /** Whether a kustomization that has come or gone may have changed what applies the object in this file. */
    private boolean isHandedOver(ObjectCopy old, ObjectCopy now) {
        if (old.isTopLevel()) {
            return now.role == Role.BASE || now.role == Role.UNLISTED;
        }
        // Argo CD and Flux apply the files of a folder that has lost its kustomization.
        return old.role == Role.PART
                && now.isTopLevel()
                && oldByFile.values().stream()
                        .anyMatch(outer -> outer.isTopLevel()
                                && outer.inputs.includes(outer.file, old.file)
                                && now.isBelowFolderOf(outer)
                                && !isStillBuilt(outer, now));
    }

    private boolean mayTakeOver(ObjectCopy old, ObjectCopy now) {
        ObjectCopy stayed = newByFile.get(old.file);
        if (stayed != null && stayed.role == Role.BASE) {
            return now.inputs.includes(now.file, old.file);
        }
        // A file that is put aside in an overlay's folder is not applied.
        return old.role != Role.PART && (now.isBuilt() || !isStillBuilt(old, now) || !now.isBelowFolderOf(old));
    }

    private static boolean isStillBuilt(ObjectCopy old, ObjectCopy now) {
        return !now.inputs.overlayOf(old.file).isEmpty();
    }

    private void pairInPlace(BiPredicate<ObjectCopy, ObjectCopy> fits) {
        for (ObjectCopy now : List.copyOf(newLeft)) {
            ObjectCopy old = oldByFile.get(now.file);
            if (old != null && oldLeft.contains(old) && fits.test(old, now)) {
                pair(now, List.of(old));
            }
        }
    }

    /** Pairs the likeliest of all first, so that no copy takes one to which another has a better claim. */
    private void pairMoved(BiPredicate<ObjectCopy, ObjectCopy> fits) {
        Map<ObjectCopy, List<ObjectCopy>> likeliest = new LinkedHashMap<>();
        do {
            likeliest.clear();
            int best = 0;
            for (ObjectCopy now : newLeft) {
                for (ObjectCopy old : oldLeft) {
                    int likeness = likeness(old, now);
                    if (likeness >= best && mayPair.test(old, now) && fits.test(old, now)) {
                        if (likeness > best) {
                            likeliest.clear();
                            best = likeness;
                        }
                        likeliest.computeIfAbsent(now, any -> new ArrayList<>()).add(old);
                    }
                }
            }
            likeliest.forEach(this::pair);
        } while (!likeliest.isEmpty());
    }

    private void pair(ObjectCopy now, List<ObjectCopy> olds) {
        List<ObjectCopy> replaced = olds;
        // Of several equal copies it replaces only one, or it would hide that the others are deleted.
        if (olds.stream().allMatch(olds.get(0)::hasSameContent)) {
            replaced =
                    List.of(olds.stream().filter(oldLeft::contains).findFirst().orElse(olds.get(0)));
        }
        pairs.put(now.file, replaced);
        replaced.forEach(oldLeft::remove);
        newLeft.remove(now);
    }

    /** The higher, the likelier. The names of the folders count most, and are compared from the end. */
    private static int likeness(ObjectCopy old, ObjectCopy now) {
        int likeness = 0;
        while (likeness + 1 < Math.min(old.path.size(), now.path.size())
                && fromEnd(old, likeness + 1).equals(fromEnd(now, likeness + 1))) {
            likeness++;
        }
        likeness = refined(likeness, haveSameFolder(old, now));
        likeness = refined(likeness, haveSameFileName(old, now));
        likeness = refined(likeness, haveSamePathBelowArguments(old, now));
        likeness = refined(likeness, old.role == now.role);
        return refined(likeness, old.hasSameContent(now));
    }

    /** Breaks a tie. */
    private static int refined(int likeness, boolean isAlike) {
        return 2 * likeness + (isAlike ? 1 : 0);
    }

    static boolean haveSameFolder(ObjectCopy old, ObjectCopy now) {
        return old.path.subList(0, old.path.size() - 1).equals(now.path.subList(0, now.path.size() - 1));
    }

    static boolean haveSameFileName(ObjectCopy old, ObjectCopy now) {
        return fromEnd(old, 0).equals(fromEnd(now, 0));
    }

    private static boolean haveSamePathBelowArguments(ObjectCopy old, ObjectCopy now) {
        String below = old.inputs.belowArgument(old.file);
        return !below.isEmpty() && below.equals(now.inputs.belowArgument(now.file));
    }

    private static String fromEnd(ObjectCopy copy, int index) {
        return copy.path.get(copy.path.size() - 1 - index);
    }
}
