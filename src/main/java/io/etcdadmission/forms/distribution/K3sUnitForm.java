package io.etcdadmission.forms.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.systemd.Unit;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Makes the plan of a unit of systemd that gives k3s or RKE2 the flag {@code --etcd-arg}. */
public final class K3sUnitForm extends DistributionForm {
    public static final K3sUnitForm FORM = new K3sUnitForm();
    public static final String FLAG = "--etcd-arg";

    private K3sUnitForm() {
        super(Kind.ofFile("K3sUnit"));
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.remove(SharedRules.FOR_IMAGES);
    }

    /** A YAML document is never of this form. */
    @Override
    public boolean describesEtcd(JsonNode json) {
        return false;
    }

    @Override
    public void gather(JsonNode json, Surroundings surroundings) {
        new Unit(json, surroundings).command();
    }

    @Override
    public Plan plan(ClusterDocument document) {
        Unit unit = new Unit(document.written(FieldPath.ROOT), Surroundings.keptIn(document));
        List<Text> words = unit.command().orElse(List.of());
        List<Arguments.Entry> entries = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Text word = words.get(i);
            if (word.toString().startsWith(FLAG + "=")) {
                entries.add(entryOf(word.from(FLAG.length() + 1), unit));
            } else if (i > 0 && words.get(i - 1).toString().equals(FLAG)) {
                entries.add(entryOf(word, unit));
            }
        }
        Invocation.Builder settings = K3sForm.settingsOf(
                unit.field(),
                entries.stream().filter(entry -> !entry.text().startsWith("$")).toList());
        if (entries.isEmpty() || entries.stream().anyMatch(entry -> entry.text().startsWith("$"))) {
            settings.mayGetMore();
            settings.noteUnseen("an " + FLAG + " in a variable or a script is not judged", "write it out in ExecStart");
        }
        return Plan.ofOneMember(Image.unstated(document.assumedRelease()), settings.build())
                .withProbes(K3sForm.probes(words.stream()
                        .limit(1)
                        .anyMatch(program -> program.toString().endsWith("rke2"))));
    }

    private static Arguments.Entry entryOf(Text value, Unit unit) {
        Text entry = value.from(
                value.length() - StringUtils.stripStart(value.toString(), "-").length());
        String text = entry.toString().replace(String.valueOf(Text.ANY), "${...}");
        return new Arguments.Entry(
                unit.texts().placeOf(entry.origin(), StringUtils.substringBefore(text, '='), unit.field()), text);
    }
}
