package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VERSION;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CREATION;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.text.Names;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Rules on the names that the operator builds from the object's: those of its Service, its pods and its image. */
final class OperatorNameRules {
    static final List<Rule> ALL = List.of(
            new Rule("name-long", ADVISORY, CREATION, onFields(OperatorNameRules::nameLong, Fields.GENERATE_NAME)),
            PerFormRules.VERSION_TAG.withCheck(
                    onFields(OperatorNameRules::versionTag, VERSION, OperatorCluster.REGISTRY)));

    // A pod's host name is NAME-0, and its revision label is NAME-HASH with a hash of up to ten characters.
    private static final int LONGEST_NAME = 63 - "-0".length();
    private static final int LONGEST_SAFE_NAME = 63 - "-".length() - 10;
    private static final Pattern TAG = Pattern.compile("\\w[\\w.-]{0,127}(?:@[a-z0-9]{1,16}:\\p{XDigit}{32,256})?");

    private OperatorNameRules() {}

    private static FieldPath nameField(Write write) {
        return write.object().text(Fields.NAME).isEmpty() ? Fields.GENERATE_NAME : Fields.NAME;
    }

    /** Kubernetes adds five characters to a {@code generateName}, after cutting it to 58. */
    private static String nameOf(Write write) {
        String written = write.object().text(nameField(write));
        return written.isEmpty() || nameField(write).equals(Fields.NAME)
                ? written
                : StringUtils.left(written, 58) + "xxxxx";
    }

    private static String advice(Write write, String fix) {
        return write.planned().isOfStored() ? DurabilityRules.inNewCluster("a name cannot be changed", fix) : fix;
    }

    static void nameFormat(Write write, Consumer<Fault> report) {
        String name = nameOf(write);
        if (name.length() > LONGEST_NAME) {
            report.accept(new Fault(
                    nameField(write),
                    "a name of " + name.length() + " characters is too long for the host names of the pods",
                    advice(write, "use at most " + LONGEST_SAFE_NAME + " characters")));
        } else if (!name.isEmpty() && (!Names.isDnsLabel(name) || Character.isDigit(name.charAt(0)))) {
            report.accept(new Fault(
                    nameField(write),
                    quoted(write.object().text(nameField(write))) + " cannot be the name of a Service",
                    advice(write, "use a-z, 0-9 and '-', starting with a letter and ending with a letter or digit")));
        }
    }

    private static void nameLong(Write write, Consumer<Fault> report) {
        int length = nameOf(write).length();
        if (length > LONGEST_SAFE_NAME && length <= LONGEST_NAME) {
            report.accept(new Fault(
                    nameField(write),
                    "a name of " + length
                            + " characters is usually too long for the StatefulSet to label its pods, and it then creates none",
                    advice(write, "use at most " + LONGEST_SAFE_NAME + " characters")));
        }
    }

    static void versionFormat(Write write, Consumer<Fault> report) {
        String tag = write.object().text(VERSION);
        if (!TAG.matcher(tag).matches()) {
            report.accept(new Fault(
                    VERSION,
                    tag.isEmpty() ? "no version is given" : quoted(tag) + " cannot be an image's tag",
                    "write a tag such as " + ReleaseRules.example(write.planned()),
                    List.of(tag)));
        }
    }

    private static void versionTag(Write write, Consumer<Fault> report) {
        Image image = write.planned().plan().image();
        String tag = image.version();
        if (!TAG.matcher(tag).matches()) {
            return;
        }
        if (image.release().isEmpty()) {
            report.accept(new Fault(
                    VERSION,
                    quoted(tag)
                            + " does not say for certain which release of etcd 3 runs, so most flags and upgrades cannot be checked",
                    "write a tag such as " + ReleaseRules.example(write.planned()),
                    List.of(tag)));
        } else if (image.isStock() && !tag.startsWith("v")) {
            report.accept(Fault.advised(
                    VERSION,
                    "the operator uses " + quoted(tag) + " as the image's tag, but the tags of " + image.repository()
                            + " start with a v",
                    () -> Advice.toWrite(VERSION, "v" + tag, true),
                    List.of(tag)));
        }
    }
}
