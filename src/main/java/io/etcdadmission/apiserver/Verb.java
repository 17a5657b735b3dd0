package io.etcdadmission.apiserver;

import java.util.Locale;

/** The verbs that a handler can have, in the order that discovery lists them. */
enum Verb {
    CREATE(Handler.Creator.class),
    GET(Handler.Getter.class),
    LIST(Handler.Lister.class);

    private final Class<?> ability;

    Verb(Class<?> ability) {
        this.ability = ability;
    }

    boolean isServedBy(Handler<?> handler) {
        return ability.isInstance(handler);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
