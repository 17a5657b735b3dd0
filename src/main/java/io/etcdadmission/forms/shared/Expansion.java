package io.etcdadmission.forms.shared;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.shell.Text;
import io.etcdadmission.text.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Fills in {@code $(NAME)} as the kubelet does in a container's arguments and variables. */
public final class Expansion {
    // The kubelet adds these variables for the namespace's Services. A bare NAME_PORT is left out, as its value is a
    // URL that no flag takes.
    private static final Pattern OF_A_SERVICE =
            Pattern.compile("[A-Z0-9_]{1,63}_(?:SERVICE_(?:HOST|PORT\\w*+)|PORT_\\d++_(?:TCP|UDP|SCTP)\\w*+)");
    // Without a limit, variables that each repeat the previous one twice would grow exponentially.
    private static final int MAX_FILLED_IN = 1 << 20;

    private final Map<String, Optional<String>> defined = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private long filledIn;
    private boolean isComplete = true;

    private boolean decrypts;

    /** For a document whose values SOPS may have encrypted. Without SOPS's metadata, nothing would decrypt them. */
    public static Expansion in(ClusterDocument document) {
        Expansion expansion = new Expansion();
        expansion.decrypts = Sops.hasSealed(document.written(FieldPath.ROOT));
        return expansion;
    }

    /** Defines a variable. The value is empty when it is known only inside the pod. A secret counts as unknown too, so that no finding quotes a text that it was filled into. */
    public void define(String name, Optional<String> value) {
        defined.put(name, value.filter(any -> !Secrets.areUnder(name)));
    }

    /** Records that the container has further variables, so that any name may be defined. */
    public void mayDefineMore() {
        isComplete = false;
    }

    /** Whether a text that was expanded so far refers to this variable. */
    public boolean hasUsed(String name) {
        return used.contains(name);
    }

    /** Expands the text, or returns empty if it needs an unknown value. An undefined name stays as written. */
    public Optional<String> expand(String text) {
        if (decrypts && Sops.isCiphertext(text)) {
            return Optional.empty();
        }
        int dollar = text.indexOf('$');
        if (dollar < 0) {
            return Optional.of(text);
        }
        int lastClose = text.lastIndexOf(')');
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (; dollar >= 0; dollar = text.indexOf('$', copied)) {
            result.append(text, copied, dollar);
            if (text.startsWith("$(", dollar) && dollar < lastClose) {
                copied = text.indexOf(')', dollar) + 1;
                Optional<String> value = valueOf(text.substring(dollar + 2, copied - 1));
                if (value.isEmpty()) {
                    return value;
                }
                result.append(value.get());
            } else {
                result.append('$');
                copied = dollar + (text.startsWith("$$", dollar) ? 2 : 1);
            }
        }
        return Optional.of(result.append(text, copied, text.length()).toString());
    }

    /** Expands a script, in which a part that is not known leaves the rest readable. */
    public Text expand(Text script) {
        String text = script.toString();
        if (decrypts && Sops.isCiphertext(text)) {
            return Text.UNKNOWN;
        }
        int lastClose = text.lastIndexOf(')');
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (int dollar = text.indexOf('$'); dollar >= 0; dollar = text.indexOf('$', copied)) {
            boolean isReference = text.startsWith("$(", dollar) && dollar < lastClose;
            int end = isReference ? text.indexOf(')', dollar) + 1 : dollar + (text.startsWith("$$", dollar) ? 2 : 1);
            String name = isReference ? text.substring(dollar + 2, end - 1) : "";
            // Any other name is taken for a command, even if envFrom could define it.
            boolean isVariable = defined.containsKey(name)
                    || (name.matches("[A-Z_][A-Z0-9_]*") && valueOf(name).isEmpty());
            parts.add(script.part(copied, isReference && isVariable ? dollar : isReference ? end : dollar + 1));
            parts.add(isReference && isVariable ? Texts.ofValue(valueOf(name)) : Text.EMPTY);
            copied = end;
        }
        parts.add(script.from(copied));
        return Text.join(parts, "");
    }

    /** Whether a container may have a variable that is not defined here. */
    public boolean mayHave(String name) {
        return !isComplete || OF_A_SERVICE.matcher(name).matches() || name.endsWith("_PORT");
    }

    private Optional<String> valueOf(String name) {
        Optional<String> value = defined.get(name);
        if (value == null) {
            return !isComplete || OF_A_SERVICE.matcher(name).matches()
                    ? Optional.empty()
                    : Optional.of("$(" + name + ")");
        }
        used.add(name);
        filledIn += value.map(String::length).orElse(0);
        return filledIn > MAX_FILLED_IN ? Optional.empty() : value;
    }
}
