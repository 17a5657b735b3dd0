package io.etcdadmission.source.helm;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;

/** Does each piece of work once, and remembers a failure too. */
final class Once<K, V> {
    private final Map<K, Supplier<V>> outcomes = new HashMap<>();

    V get(K key, IOSupplier<V> work) {
        Supplier<V> outcome = outcomes.get(key);
        if (outcome == null) {
            try {
                V value = Uncheck.get(work);
                outcome = () -> value;
            } catch (Unrendered failure) {
                outcome = () -> {
                    throw failure;
                };
            }
            outcomes.put(key, outcome);
        }
        return outcome.get();
    }
}
