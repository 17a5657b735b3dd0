package io.etcdadmission.forms.systemd;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.EtcdStart;
import io.etcdadmission.forms.container.Script;
import io.etcdadmission.forms.shared.ClusterRules;
import io.etcdadmission.forms.shared.FileForm;
import io.etcdadmission.forms.shared.PlansOfMembers;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import io.etcdadmission.policy.rules.etcd.RepositoryRules;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the plans of a unit. */
public final class SystemdForm extends FileForm {
    public static final SystemdForm FORM = new SystemdForm();

    // The folder of etcd's own archive is named after its release.
    private static final Pattern RELEASE = Pattern.compile("etcd[-/_](v?)(3\\.\\d{1,2}\\.\\d{1,3})[-/]");

    private SystemdForm() {
        super("systemd", Kind.ofFile("SystemdUnit"));
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.remove(List.of(RepositoryRules.repositoryAllowed(List.of())));
        rules.add(ClusterRules.MEMBERS_DISAGREE, PeerRules.PEERS_CHANGE, DataDirRules.DATA_AT_RISK);
    }

    /** A YAML document is never of this form. */
    @Override
    public boolean describesEtcd(JsonNode json) {
        return false;
    }

    @Override
    public void gather(JsonNode json, Surroundings surroundings) {
        startsOf(new Unit(json, surroundings));
    }

    @Override
    public Plan plan(ClusterDocument document) {
        return plans(document).values().iterator().next();
    }

    @Override
    public Map<String, Plan> plans(ClusterDocument document) {
        return document.readAs(PlansOfMembers.class, SystemdForm::read).byKey();
    }

    private static PlansOfMembers read(ClusterDocument document) {
        Unit unit = new Unit(document.written(FieldPath.ROOT), Surroundings.keptIn(document));
        Image image = imageOf(unit, document);
        Map<String, Plan> plans = new LinkedHashMap<>();
        for (EtcdStart start : startsOf(unit)) {
            Plan plan = planOfMember(document, start.key(), image, start.invocation());
            plans.put(
                    start.key(),
                    start.invocation()
                            .on(image.likeliest())
                            .setting(Folders.DATA_DIR)
                            .filter(Setting::isLiteral)
                            .map(data -> plan.withVolume(
                                    plan.volume().onHostAt(data.origin(), Folders.cleaned(data.text()))))
                            .orElse(plan));
        }
        return new PlansOfMembers(plans);
    }

    private static List<EtcdStart> startsOf(Unit unit) {
        Optional<List<Text>> command = unit.command();
        // A drop-in may leave the command to a unit that is out of sight.
        List<Text> words = command.orElse(List.of(Text.of("etcd"), Text.UNKNOWN));
        return new Script(words, unit.environment(), new Shell(), settings -> {
                    if (command.isEmpty() && unit.hasCommand()) {
                        settings.add(unit.refusal());
                    }
                    unit.ignored().forEach(settings::ignore);
                    unit.unseenFiles().forEach(settings::takesVariablesFrom);
                })
                .starts();
    }

    private static Image imageOf(Unit unit, ClusterDocument document) {
        Matcher stated = RELEASE.matcher(
                unit.command().map(words -> words.get(0).toString()).orElse(""));
        if (stated.find()) {
            Image image = new Image(
                    unit.field(),
                    stated.group(1) + stated.group(2),
                    Versions.releaseOfTag(stated.group(2)),
                    List.of(),
                    stated.group(1),
                    Origin.NONE,
                    "",
                    false);
            return document.supposedRelease().map(image::withRelease).orElse(image);
        }
        // Debian 11 and RHEL 7 have etcd 3.3 or older, whose own units pass flags that later releases refuse.
        List<Release> candidates = Stream.concat(Image.RECENT.stream(), Stream.of(Release.NEWEST_KNOWN.get(0)))
                .toList();
        Optional<Release> assumed = document.assumedRelease();
        return new Image(
                Origin.NONE, "", assumed, assumed.isEmpty() ? candidates : List.of(), "", Origin.NONE, "", false);
    }
}
