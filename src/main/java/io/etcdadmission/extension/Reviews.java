package io.etcdadmission.extension;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.MissingStatus;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Remark;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;

/** Answers a review as the two hooks would answer the same user, using only what the review contains. */
public record Reviews(Policy policy, ClusterReader reader) implements Handler.Creator<EtcdClusterReview> {
    private static final String OBJECT = "spec.object";
    private static final String OLD_OBJECT = "spec.oldObject";

    public static Resource<EtcdClusterReview> resource(Policy policy, ClusterReader reader) {
        return Resource.namespaced(ReportsAndReviews.API_VERSION, "etcdclusterreviews", EtcdClusterReview.class)
                .withHandler(new Reviews(policy, reader));
    }

    @Override
    public EtcdClusterReview create(Call call, EtcdClusterReview review) {
        Context.Requester requester =
                new Context.Requester(call.user().name(), call.user().groups());
        Write write =
                writeIn(review.spec(), call.namespace()).in(Context.ofRequest(requester, Context.Observations.NONE));
        Verdict verdict = policy.preview(write);
        List<Remark> notes = new ArrayList<>();
        verdict.notices().forEach(notice -> notes.add(Remark.note("", notice.field(), notice.message())));
        UnknownSettings.noteOn(write.form(), write.object())
                .ifPresent(note -> notes.add(Remark.note("", note.field(), note.message())));
        if (write.operation() == Write.Operation.UPDATE) {
            MissingStatus.doubts(policy, write, verdict)
                    .forEach(doubt -> notes.add(Remark.note(
                            doubt.rule(),
                            doubt.field(),
                            doubt.message("give " + OLD_OBJECT + " the output of kubectl get -o yaml"))));
        }
        // Denials are also sent as warnings, because without -o kubectl would print only "created".
        verdict.denials().forEach(denial -> call.warnings().accept("would be denied: " + denial));
        JsonNode defaulted = policy.mutate(write).defaulted().document().written(FieldPath.ROOT);
        return new EtcdClusterReview(
                review.metadata(),
                review.spec(),
                new EtcdClusterReview.Status(verdict.allowed(), Remark.ofFindings(verdict), notes, defaulted));
    }

    private Write writeIn(EtcdClusterReview.Spec spec, String namespace) {
        List<Form> forms = Forms.inClusters(policy.settings().forms());
        Form form = Forms.likeliest(
                forms,
                spec.object().path("apiVersion").asText(),
                spec.object().path("kind").asText());
        ClusterDocument object = read(OBJECT, form, spec.object(), namespace);
        if (!form.describesEtcd(spec.object())) {
            throw ApiError.invalid(OBJECT, "this " + form.kind().name() + " runs no etcd, so no rule applies to it");
        }
        JsonNode old = spec.oldObject();
        if (old == null || old.isNull()) {
            return Write.create(form, object);
        }
        ClusterDocument stored = read(OLD_OBJECT, form, old, namespace);
        String name = object.text(Fields.NAME);
        String oldName = stored.text(Fields.NAME);
        if (!name.isEmpty() && !oldName.isEmpty() && !name.equals(oldName)) {
            throw ApiError.invalid(
                    OLD_OBJECT + "." + Fields.NAME,
                    quoted(oldName) + " is not " + quoted(name)
                            + ", and no update changes a name; give the same cluster twice");
        }
        return Write.update(form, object, stored);
    }

    private ClusterDocument read(String field, Form form, JsonNode json, String namespace) {
        requireIfStated(field, json, "apiVersion", form.kind().apiVersion());
        requireIfStated(field, json, "kind", form.kind().name());
        ClusterDocument cluster = form.read(reader, (ObjectNode) json, namespace);
        // The policy can differ by namespace, and the caller was authorized only for the review's namespace.
        if (!cluster.namespace().equals(namespace)) {
            throw ApiError.invalid(
                    field + "." + Fields.NAMESPACE,
                    quoted(cluster.namespace()) + " is not the review's namespace, " + quoted(namespace)
                            + "; create the review there, with -n");
        }
        if (cluster.isTooLarge()) {
            throw ApiError.invalid(field, ClusterDocument.TOO_LARGE);
        }
        return cluster;
    }

    private void requireIfStated(String field, JsonNode json, String member, String expected) {
        if (json.hasNonNull(member) && !json.get(member).asText().equals(expected)) {
            throw ApiError.invalid(
                    field + "." + member,
                    UserText.describe(json.get(member)) + " is not " + expected + "; give one "
                            + Forms.describe(Forms.inClusters(policy.settings().forms())));
        }
    }
}
