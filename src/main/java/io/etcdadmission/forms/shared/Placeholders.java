package io.etcdadmission.forms.shared;

import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.plan.Invocation;

/** Text that a tool such as clusterctl, cloud-init, SOPS or a shell fills in before etcd gets it. */
public final class Placeholders {
    private Placeholders() {}

    public static boolean areIn(String text) {
        return text.contains("${") || text.contains("{{") || Sops.isCiphertext(text);
    }

    /** Tells the user that this value is not judged, if it is such a text. */
    public static void note(String text, Invocation.Builder settings) {
        if (Sops.isCiphertext(text)) {
            settings.noteUnseen(Sops.UNSEEN.problem(), Sops.UNSEEN.fix());
        } else if (areIn(text)) {
            settings.noteUnseen(
                    "a value with a placeholder in it is not judged", "check the file after it is filled in");
        }
    }
}
