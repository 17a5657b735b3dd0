package io.etcdadmission.source;

import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.text.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BoundedReader;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an error in a file means. A repository has many files that are no manifests, and only one that may
 * describe an etcd is allowed to fail a run.
 */
public final class UnparsedFile extends ForwardingSink {
    private static final int START = 1 << 20;
    private static final Pattern TEMPLATE = Pattern.compile("\\{[{%]|<%");
    private static final Pattern ENCRYPTED = Pattern.compile(
            "\u0000GITCRYPT|\\$ANSIBLE_VAULT;|age-encryption\\.org/|-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)");

    private final ManifestFile file;
    private final IOSupplier<InputStream> content;
    // Null until the first error, which few files have.
    private @Nullable Boolean reportsErrors;

    UnparsedFile(ManifestFile file, IOSupplier<InputStream> content, ManifestSink sink) {
        super(sink);
        this.file = file;
        this.content = content;
    }

    @Override
    public void unreadable(String name, int line, String message) {
        if (reportsErrors == null) {
            reportsErrors = Uncheck.get(() -> isBrokenManifest(line, message));
        }
        if (reportsErrors) {
            next.unreadable(name, line, message);
        }
    }

    @Override
    public void invalid(String name, int line, String message) {
        String start = Uncheck.get(this::start);
        if (TEMPLATE.matcher(start).find()) {
            unread(start, UnreadObjects.TEMPLATE);
        } else {
            next.invalid(name, line, message);
        }
    }

    /** For a file of an unusual name, which has been passed over as it holds no variables. */
    void passedOver() throws IOException {
        String start = start();
        // Such a file may be etcd's binary.
        if (!reportsUnread(start) && start.indexOf(0) < 0 && EtcdMentions.areIn(start) && !isClient(start)) {
            unread(
                    start,
                    new UnseenSettings(
                            "a file of this name is only read if it holds variables",
                            "name it on the command line, or end its name in .yaml"));
        }
    }

    /** If it is not, the sink has been told what it is instead. */
    private boolean isBrokenManifest(int line, String message) throws IOException {
        String start = start();
        if (reportsUnread(start)) {
            return false;
        }
        boolean isNamed = file.below().isEmpty();
        if (isNamed
                || (hasSigns() && !(isTemplate(start) && isClient(start)))
                || (EtcdMentions.areInName(file.name()) && !isTemplate(start))) {
            return true;
        }
        next.stray(file.name(), line, message);
        return false;
    }

    private boolean reportsUnread(String start) throws IOException {

        if (isEncrypted(start) && EtcdMentions.areInName(file.name())) {
            unread(start, new UnseenSettings("the file is encrypted", "check it after it is decrypted"));
            return true;
        }
        if (isTemplate(start) && hasSigns() && !isClient(start)) {
            unread(start, UnreadObjects.TEMPLATE);
            return true;
        }
        return false;
    }

    static boolean isTemplate(String text) {
        return TEMPLATE.matcher(text).find() && text.indexOf(0) < 0;
    }

    /** A backup job has etcd's image too. */
    private static boolean isClient(String text) {
        return text.contains("etcdctl") && !EtcdMentions.areOfAServerIn(text);
    }

    public static boolean isEncrypted(String text) {
        return ENCRYPTED.matcher(text).lookingAt();
    }

    private void unread(String text, UnseenSettings reason) {
        next.unread(UnreadEtcd.ofText(file.name(), text, reason));
    }

    private String start() throws IOException {
        try (Reader text = SavedText.decoded(content.get())) {
            return IOUtils.toString(new BoundedReader(text, START));
        }
    }

    private boolean hasSigns() throws IOException {
        try (Reader text = SavedText.decoded(content.get())) {
            return EtcdMentions.areIn(text);
        }
    }
}
