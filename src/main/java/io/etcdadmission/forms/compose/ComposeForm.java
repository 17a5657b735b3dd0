package io.etcdadmission.forms.compose;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.shared.ClusterRules;
import io.etcdadmission.forms.shared.FileForm;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import io.etcdadmission.policy.rules.etcd.ProbeRules;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Makes the plans of a Compose file, one for each service that runs etcd. */
public final class ComposeForm extends FileForm {
    public static final ComposeForm FORM = new ComposeForm();

    private record Reading(Map<String, EtcdService> services, Map<String, Plan> plans) {}

    private ComposeForm() {
        super("compose", Kind.ofFile("ComposeFile"));
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.add(ClusterRules.MEMBERS_DISAGREE, PeerRules.PEERS_CHANGE, ProbeRules.PROBE_FAILS);
        rules.addAll(ComposeRules.ALL);
    }

    /** A service may get its image from another file, and then its name has to tell. */
    @Override
    public boolean describesEtcd(JsonNode json) {
        return json.path("services").isObject()
                && (!EtcdService.allIn(json, Surroundings.NONE, Optional.empty())
                                .isEmpty()
                        || json.get("services")
                                .propertyStream()
                                .anyMatch(service -> service.getKey().matches("etcd[-_]?\\d*")
                                        && service.getValue().path("extends").has("file")));
    }

    @Override
    public void gather(JsonNode json, Surroundings surroundings) {
        EtcdService.allIn(json, surroundings, Optional.empty());
    }

    @Override
    public Plan plan(ClusterDocument document) {
        return plans(document).values().iterator().next();
    }

    @Override
    public Map<String, Plan> plans(ClusterDocument document) {
        return read(document).plans;
    }

    static Map<String, EtcdService> servicesOf(ClusterDocument document) {
        return read(document).services;
    }

    private static Reading read(ClusterDocument document) {
        return document.readAs(Reading.class, any -> {
            Map<String, EtcdService> services = EtcdService.allIn(
                    document.written(FieldPath.ROOT), Surroundings.keptIn(document), document.assumedRelease());
            Map<String, Plan> plans = new LinkedHashMap<>();
            services.forEach((key, etcd) -> {
                Plan plan = planOfMember(
                        document,
                        key,
                        document.supposedRelease()
                                .map(etcd.image()::withRelease)
                                .orElse(etcd.image()),
                        etcd.start().invocation());
                boolean startsEmpty = !etcd.placeOf(Folders.DATA_DIR).mayBePrepared()
                        && !etcd.start().isPrepared();
                DataVolume volume = startsEmpty ? DataVolume.UNKNOWN_BUT_EMPTY : plan.volume();
                DataPlace data = etcd.placeOf(Folders.DATA_DIR);
                plans.put(
                        key,
                        plan.withProbes(etcd.healthCheck())
                                .withVolume(etcd.volumes()
                                        .hostFolderOf(data)
                                        .map(folder -> volume.onHostAt(data.mount(), folder))
                                        .orElse(volume)));
            });
            return new Reading(services, plans.isEmpty() ? Map.of("", unread(document)) : plans);
        });
    }

    private static Plan unread(ClusterDocument document) {
        Invocation.Builder settings = Invocation.builder("the service", FieldPath.ROOT, FieldPath.ROOT);
        settings.mayGetMore();
        settings.noteUnseen(
                "what its service runs is decided in a file that is not in the input",
                "put that file into the repository");
        return Plan.ofOneMember(Image.unstated(document.assumedRelease()), settings.build());
    }
}
