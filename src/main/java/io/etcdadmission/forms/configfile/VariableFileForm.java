package io.etcdadmission.forms.configfile;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.Bitnami;
import io.etcdadmission.forms.shared.FileForm;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the plan of a file of {@code NAME=value} lines, which its reader has turned into an object. */
public final class VariableFileForm extends FileForm {
    public static final VariableFileForm FORM = new VariableFileForm();

    /** Clients of etcd use variables of these names too. */
    private static final Pattern COMMON = Pattern.compile(
            "name|version|debug|config|proxy|metrics|v|snapshot|discovery(?:-srv)?|log-level|auth-token|data-dir|config-file|.*(?:cert|key|ca)-file");

    // A shell fills in or drops these parts, but systemd and Docker keep them.
    private static final Pattern DEPENDS_ON_THE_READER = Pattern.compile("[$`]|\\{\\{|\\s#");

    private VariableFileForm() {
        super(ConfigFileForm.NAME, Kind.ofFile("EtcdEnvironment"));
    }

    @Override
    public void configure(RuleSet rules) {
        ConfigFileForm.FORM.configure(rules);
    }

    /** A YAML document is never of this form, even if its keys look like variables. */
    @Override
    public boolean describesEtcd(JsonNode json) {
        return false;
    }

    /** Whether the variables of a file are for an etcd server. */
    public static boolean configuresEtcd(JsonNode variables, String file) {
        boolean isNamedSo = ConfigFileForm.namesEtcd(file);
        return variables
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.startsWith(Flag.VARIABLE_PREFIX))
                .map(Flag::nameOf)
                .anyMatch(flag -> FlagTable.inAnyRelease(flag).isPresent()
                        && (isNamedSo || !COMMON.matcher(flag).matches()));
    }

    @Override
    public Plan plan(ClusterDocument document) {
        Invocation.Builder settings = Invocation.builder("the file", FieldPath.ROOT, FieldPath.ROOT);
        JsonNode variables = Related.without(document.written(FieldPath.ROOT));
        // A file for Bitnami's image leaves some variables to its script.
        boolean isForBitnami = variables.has("ALLOW_NONE_AUTHENTICATION") || variables.has("ETCD_ROOT_PASSWORD");
        if (isForBitnami || leavesSomeToFlags(variables)) {
            settings.mayGetMore();
            settings.noteUnseen(
                    "etcd seems to get further settings from elsewhere, so each value is judged only by itself",
                    "put all of its settings into this file");
        }
        variables.forEachEntry((name, value) -> {
            if ((name.startsWith(Flag.VARIABLE_PREFIX) || GoRuntime.reads(name))
                    && !(isForBitnami && Bitnami.readsItself(name))) {
                String text = value.asText();
                boolean isKnown = !DEPENDS_ON_THE_READER.matcher(text).find() && !Sops.isCiphertext(text);
                settings.add(
                        new Setting(Setting.Source.VARIABLE, 0, name, text, isKnown, text, FieldPath.ROOT.field(name)));
                if (Sops.isCiphertext(text)) {
                    Placeholders.note(text, settings);
                } else if (!isKnown) {
                    settings.noteUnseen(
                            "a value with a variable or a comment in it is not judged, as a shell and systemd read it differently",
                            "write the plain value");
                }
            }
        });
        return planOfMember(document, "", Image.unstated(document.assumedRelease()), settings.build());
    }

    /** A file that several members share leaves each one's name, URL and certificate to its command line. */
    private static boolean leavesSomeToFlags(JsonNode variables) {
        BiPredicate<String, String> lacksCertificate =
                (listener, prefix) -> variables.path(listener).asText().contains("https:")
                        && Stream.of("CERT_FILE", "AUTO_TLS").noneMatch(name -> variables.has(prefix + name));
        return (variables.has("ETCD_INITIAL_CLUSTER") && !variables.has("ETCD_NAME"))
                || (variables.has("ETCD_LISTEN_CLIENT_URLS") && !variables.has("ETCD_ADVERTISE_CLIENT_URLS"))
                || lacksCertificate.test("ETCD_LISTEN_CLIENT_URLS", "ETCD_")
                || lacksCertificate.test("ETCD_LISTEN_PEER_URLS", "ETCD_PEER_")
                || variables.valueStream().anyMatch(value -> value.asText().startsWith("--"));
    }
}
