package io.etcdadmission.apiserver;

import java.util.Locale;
import java.util.function.Predicate;

/** The verbs that a handler can have, in the order that discovery lists them. */
public enum Verb {
    CREATE(Handler.Creator.class::isInstance),
    DELETE(Handler.Deleter.class::isInstance),
    DELETECOLLECTION(handler -> handler instanceof Handler.Deleter && handler instanceof Handler.Lister),
    GET(Handler.Getter.class::isInstance),
    LIST(Handler.Lister.class::isInstance),
    PATCH(Handler.Updater.class::isInstance),
    UPDATE(Handler.Updater.class::isInstance),
    WATCH(Handler.Watcher.class::isInstance);

    @SuppressWarnings("ImmutableEnumChecker") // none has state
    private final Predicate<Handler<?>> ability;

    Verb(Predicate<Handler<?>> ability) {
        this.ability = ability;
    }

    boolean isServedBy(Handler<?> handler) {
        return ability.test(handler);
    }

    public boolean isOnCollection() {
        return this == CREATE || this == DELETECOLLECTION || this == LIST || this == WATCH;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
