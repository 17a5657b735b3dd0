package io.etcdadmission.source;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.forms.container.ShellScript;
import io.etcdadmission.forms.distribution.K3sUnitForm;
import io.etcdadmission.forms.systemd.SystemdForm;
import io.etcdadmission.forms.systemd.Unit;
import io.etcdadmission.policy.Form;
import io.etcdadmission.text.SavedText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Tells whether a unit of systemd or a drop-in runs etcd, and makes its manifest. */
record SystemdUnit(String file, String text) {
    private static final Pattern SECTION = Pattern.compile("(?m)^[ \\t]*\\[Service]\\s*$");
    private static final Pattern COMMAND = Pattern.compile("(?m)^[ \\t]*ExecStart[ \\t]*=[-@:+! ]*(.*)");
    private static final Pattern OF_ETCD =
            Pattern.compile("(?:.*/)?etcd(?:-member|-?\\d+|@[^/]*)?\\.service(?:\\.d/[^/]*|\\.\\w+)?");
    private static final Pattern VARIABLE =
            Pattern.compile("(?m)^[ \\t]*Environment(?:[ \\t]*=.*\\bETCD_|File[ \\t]*=)");
    private static final Pattern DROP_IN = Pattern.compile("(?:.*/)?([^/]+\\.service)\\.d/([^/]+)");

    /** Whether a file that starts like this is a unit. YAML can hold one too, but does not start with a section. */
    static boolean isAhead(String start) {
        return SavedText.firstStatement(start)
                        .filter(line -> line.matches("\\[[\\w-]+]"))
                        .isPresent()
                && SECTION.matcher(start).find();
    }

    void readInto(ManifestSink sink, List<Form> forms) {
        Form form = form().orElse(null);
        if (form == null) {
            sink.skipped();
        } else if (!forms.contains(form)) {
            sink.skipped(form);
        } else if (UnparsedFile.isTemplate(text)) {
            sink.unread(UnreadEtcd.ofText(file, text, UnreadObjects.TEMPLATE));
        } else {
            sink.cluster(manifest(form));
        }
    }

    private Optional<Form> form() {
        List<String> commands = COMMAND.matcher(text.replaceAll("\\\\\\R(?:[ \\t]*+[#;].*+\\R)*+", " "))
                .results()
                .map(line -> line.group(1))
                .toList();
        if (commands.stream().anyMatch(command -> command.contains(K3sUnitForm.FLAG))) {
            return Optional.of(K3sUnitForm.FORM);
        }
        boolean runsEtcd = commands.stream().anyMatch(ShellScript::startsEtcd)
                || (OF_ETCD.matcher(Manifests.absolute(file)).matches()
                        && (VARIABLE.matcher(text).find() || !commands.isEmpty()));
        return runsEtcd ? Optional.of(SystemdForm.FORM) : Optional.empty();
    }

    private Manifest manifest(Form form) {
        Matcher dropIn = DROP_IN.matcher(Manifests.absolute(file));
        String unit = dropIn.matches() ? "../" + dropIn.group(1) : FilenameUtils.getName(file);
        FieldPath own = Related.FILES.key(dropIn.matches() ? unit + ".d/" + dropIn.group(2) : unit);
        Manifest content = Manifest.ofText(file, text);
        return Manifest.madeUp(file, JsonNodeFactory.instance.objectNode().put(Unit.KEY, unit), 1, form)
                .attached(
                        Map.of(own, Manifest.TEXT.in(content.json())),
                        Map.of(own.tokens(), new Source(content, Manifest.TEXT, "")));
    }
}
