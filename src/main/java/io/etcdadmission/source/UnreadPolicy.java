package io.etcdadmission.source;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.rules.UnreadRules;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Result;
import io.etcdadmission.report.Unread;
import io.etcdadmission.text.UserText;
import java.util.Optional;

/** Decides whether an etcd that could not be read fails the run. */
public record UnreadPolicy(boolean isAllowed) {
    /** Returns why it does not, in words that follow "as". */
    public Optional<String> whyAllowed(Policy policy, String namespace, String name) {
        return policy.whyNotApplied(UnreadRules.SETTINGS_UNREAD, namespace, name)
                .or(() -> isAllowed ? Optional.of("--allow-unread is given") : Optional.empty());
    }

    /** Empty if the object's settings can be read. */
    public Optional<Unread> of(Result result, ClusterDocument object, Policy policy) {
        return UnknownSettings.whyUnread(result.form(), object)
                .map(reason -> new Unread(
                        result.place(),
                        result.title(),
                        reason,
                        whyAllowed(policy, object.namespace(), object.text(Fields.NAME))));
    }

    public Unread of(UnreadEtcd etcd, Place place, Policy policy, String defaultNamespace) {
        String namespace = etcd.namespaceOr(defaultNamespace);
        return new Unread(
                place,
                etcd.name().isEmpty() ? "" : UserText.plain(namespace + "/" + etcd.name()),
                etcd.reason(),
                whyAllowed(policy.inFile(Manifests.absolute(etcd.file())), namespace, etcd.name()));
    }
}
