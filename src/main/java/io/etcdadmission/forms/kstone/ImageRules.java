package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.INIT_IMAGE;
import static io.etcdadmission.forms.kstone.KstoneFields.REPOSITORY;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

final class ImageRules {

    static final List<Rule> ALL = List.of(
            new Rule(
                    "image-not-rolled-out",
                    ADVISORY,
                    CHANGE,
                    onFields(ImageRules::notRolledOut, KstoneFields.VERSION, REPOSITORY)),
            new Rule("init-image-empty", HARMFUL, STATE, onFields(ImageRules::initImageEmpty, INIT_IMAGE)));

    private ImageRules() {}

    private static void notRolledOut(Write write, Consumer<Fault> report) {
        for (FieldPath field : List.of(KstoneFields.VERSION, REPOSITORY)) {
            if (!write.stored().text(field).equals(write.object().text(field))) {
                report.accept(new Fault(
                        field,
                        "the operator never changes the image, not even for a new member",
                        RestartRules.isEphemeral(write.stored())
                                ? "move the data to a new cluster with a claim, as a new image in the TApp would restart the members without their data"
                                : "take a snapshot, then set the image in the TApp "
                                        + UserText.plain(write.object().text(Fields.NAME))
                                        + "-etcd for one member at a time"));
            }
        }
    }

    static void initImageEmpty(Write write, Consumer<Fault> report) {
        String image = write.object().text(INIT_IMAGE);
        if (!write.object().written(INIT_IMAGE).isMissingNode()
                && (image.isEmpty() || !GoValues.trim(image).equals(image))) {
            report.accept(new Fault(
                    INIT_IMAGE,
                    "Kubernetes refuses a pod with the image " + quoted(image),
                    "name an image with no space around it, or remove the annotation",
                    List.of(image)));
        }
    }
}
