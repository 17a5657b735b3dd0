package io.etcdadmission.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.observe.Examiner;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.RuleCatalog;
import io.etcdadmission.report.Health;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Report;
import io.etcdadmission.report.Result;
import java.util.List;
import java.util.Optional;

/** Audits an etcd of which only the endpoints are known. It has no manifest, so only the rules on its health apply. */
public final class EndpointsAudit {
    private static final Form FORM = new Form("endpoints", Kind.ofFile("Endpoints"), JsonNode.class) {
        @Override
        public Plan plan(ClusterDocument document) {
            Invocation.Builder unknown = Invocation.builder("", Origin.NONE, Origin.NONE);
            unknown.mayGetMore();
            return Plan.ofOneMember(Image.unstated(Optional.empty()), unknown.build());
        }

        @Override
        public void configure(RuleSet rules) {
            rules.remove(
                    rules.stream().filter(rule -> rule.scope() != Scope.HEALTH).toList());
        }

        @Override
        public String linePrefix() {
            return "";
        }
    };

    private EndpointsAudit() {}

    /** The etcd is named after the host of its first endpoint. Fails with an {@code ApiFailure} if it cannot be asked. */
    public static void run(
            List<Url> endpoints, Examiner examiner, Settings settings, ClusterReader reader, Report report) {
        Examination found = examiner.examine(endpoints);
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putObject("metadata").put("name", endpoints.get(0).host());
        Write audit = Write.audit(FORM, FORM.read(reader, json, "default")).in(Context.NONE.seeing(found::state));
        List<Remark> remarks = Remark.of(
                new RuleCatalog(List.of(FORM), Forms.CATALOG.order())
                        .policy(settings)
                        .validateInFull(audit),
                field -> null);
        found.notes().forEach(note -> remarks.add(Remark.note("", FieldPath.ROOT, note)));
        report.add(Result.of(null, FORM, audit.object(), null, remarks).withHealth(Health.of(audit)));
    }
}
