package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.INIT_IMAGE;
import static io.etcdadmission.forms.kstone.KstoneFields.REPOSITORY;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

public final class ImageRules {

    public static final Rule IMAGE_NOT_ROLLED_OUT = new Rule(
            "image-not-rolled-out",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A new version or repository needs a step by hand before the members run it.",
            Check.onFields(ImageRules::notRolledOut, KstoneFields.VERSION, REPOSITORY));

    public static final Rule INIT_IMAGE_EMPTY = new Rule(
            "init-image-empty",
            Severity.HARMFUL,
            Scope.STATE,
            "The `init-image` annotation, which replaces the image of the pods' init container, must not be"
                    + " empty, or have spaces around its value.",
            Check.onFields(ImageRules::initImageEmpty, INIT_IMAGE));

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

    private static void initImageEmpty(Write write, Consumer<Fault> report) {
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
