package io.etcdadmission.repair;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.policy.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Repairs one document again and again, until nothing more can be repaired. */
public final class RepairLoop {
    // Ends the work even if two pieces of advice should ever undo each other.
    private static final int MOST_REPAIRS = 2 * Repairs.MOST_FINDINGS;

    private final Advice.Safety worst;
    private final Predicate<Finding> isWanted;
    private final Predicate<Repair> applies;
    private final List<Repair> made = new ArrayList<>();
    private Repairs repairs;

    /**
     * Prepares the work.
     *
     * @param worst the least certain kind of repair that may be made
     * @param applies makes a repair in the caller's copy of the document, or answers that it cannot
     */
    public RepairLoop(Repairs repairs, Advice.Safety worst, Predicate<Finding> isWanted, Predicate<Repair> applies) {
        this.repairs = repairs;
        this.worst = worst;
        this.isWanted = isWanted;
        this.applies = applies;
    }

    /** Returns the repairs that it has made. Each patch applies to the result of the one before. */
    public List<Repair> run() {
        int before;
        do {
            before = made.size();
            // What fails now gets another try in the next round, since a later repair may clear its way.
            Set<String> failed = new HashSet<>();
            for (Optional<Repair> next = next(failed);
                    next.isPresent() && made.size() < MOST_REPAIRS;
                    next = next(failed)) {
                if (applies.test(next.get())) {
                    made.add(next.get());
                    repairs = repairs.after(next.get().patch());
                } else {
                    failed.add(nameOf(next.get().finding()));
                }
            }
        } while (made.size() > before);
        return made;
    }

    /** The findings that are left. */
    public List<Finding> left() {
        return repairs.findings();
    }

    /** See {@link Repairs.Attempt#refusal}. */
    public String refusalOf(Finding left) {
        return repairs.attempt(left).refusal();
    }

    /** Safe repairs go first, as one of them may spare a guess. */
    private Optional<Repair> next(Set<String> failed) {
        List<Finding> candidates = left().stream()
                .filter(finding -> !finding.advice().changes().isEmpty()
                        && isAllowed(finding.advice().safety()))
                .filter(finding -> isWanted.test(finding) && !failed.contains(nameOf(finding)))
                .toList();
        Repair best = null;
        for (Finding finding : candidates) {
            // A repair is never safer than its advice, but its trial may show that it is less so.
            if (best != null && best.safety().compareTo(finding.advice().safety()) <= 0) {
                continue;
            }
            Repair repair = repairs.attempt(finding)
                    .repair()
                    .filter(found -> isAllowed(found.safety()))
                    .orElse(null);
            if (repair == null) {
                failed.add(nameOf(finding));
            } else if (best == null || repair.safety().compareTo(best.safety()) < 0) {
                best = repair;
            }
        }
        return Optional.ofNullable(best);
    }

    private boolean isAllowed(Advice.Safety safety) {
        return safety.compareTo(worst) <= 0;
    }

    private static String nameOf(Finding finding) {
        return finding.field() + " " + Repairs.keyOf(finding);
    }
}
