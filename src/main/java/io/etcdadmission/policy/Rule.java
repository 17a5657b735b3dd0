package io.etcdadmission.policy;

import java.util.function.Consumer;

/**
 * A pure function with a stable id. Whether its faults deny or warn is decided outside it.
 *
 * @param id public and permanent: users search for it and configure by it
 * @param summary what the rule objects to, for the rule reference
 */
public record Rule(String id, Severity severity, Scope scope, String summary, Check check) {
    @FunctionalInterface
    public interface Check {
        /** Reports every fault, not only the first. */
        void findFaults(Write write, Consumer<Fault> report);
    }
}
