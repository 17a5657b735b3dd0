package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.etcdoperator.OperatorCluster;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.policy.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Does what a finding's advice says, word for word, and knows nothing else. It fails on a phrase that it has not been
 * taught, so that new advice cannot go untried.
 */
final class LiteralReader {
    /** An object after one way of following the advice. */
    record Outcome(ObjectNode object, boolean isNewCluster) {}

    private record Phrase(Pattern words, BiConsumer<Draft, Matcher> edit) {}

    private static final Pattern NEW_CLUSTER = Pattern.compile(
            ".*(?:, so restore a snapshot into a new cluster, and in its spec|restore it into a new workload in which you) (.*)");
    private static final Pattern CONDITION = Pattern.compile("^(?:if|as the cluster) [^,]*, (?:first (?=remove))?");
    private static final Pattern FIRST_CHOICE = Pattern.compile("(?:one of|only|takes) (?!just|one|only)([\\w.-]+)");

    /** Steps that leave the object as it is. */
    private static final Pattern OUTSIDE_THE_OBJECT = Pattern.compile(
            String.join(
                    "|",
                    "add the file to .*|name it under .*|get the new member.*|then restart .*|convert the CA.*|use a CA .*|before any pod restarts, .*|check that it exists|see .*|create it|a volume of that class .*",
                    "create a (?:new )?cluster .*|move the data (?:there|to a new cluster with a claim, .*)|move any v2 keys to v3|delete that pod by hand after this change|do not rely on it",
                    "first see with .*|give (?:all \\w+ a certificate|the members the image .*)|(?:then )?go on to .*|grow (?:each|the volumes|once) .*|keep that Secret .*|limit who can reach the port",
                    "offer the other port .*|put the (?:new certificate|Secret beside) .*|replace the contents .*|restart the operator .*|store .*|take a snapshot.*|restore it into .*|wait until .*",
                    "add the next after .*|once they run it, .*|first run 3.4 or later|have clients use a name|list that",
                    "(?:to apply it now, )?make the same change in the StatefulSet .*|delete its stopped pods|delete that data before .*|follow etcd's downgrade guide and waive this rule",
                    "(?:to get to 3, 5 or 7, )?add one member at a time with .*|restore the one that you need .*|restore a snapshot into a new workload|check that file in the same run|move those for etcd .*|keep the pods|first remove each of them with .*|(?:remove it, and )?set it in that file|do not rely on this field for encryption|limit who can reach the pods .*|grow the volumes by .*|build the file into an image of your own"));

    /** Advice that describes a value, and leaves the choice of one to its reader. */
    private static final Pattern NAMES_NO_VALUE = Pattern.compile(
            String.join(
                    "|",
                    "use up to .*|use a-z, .*|use a (?:whole number|number nearer to zero|multiple of .*)|use another|use cpu, memory, .*|use one that matches .*|use runtime/default, .*|one unit such as .*",
                    "write (?:it (?:as|in) .*|each .*|a (?:32-bit integer|name in .*|single string|whole number, .*)|its entries .*|one host name, .*|the flag's name)|one per line after a dash|put (?:the value under|\\$\\(VAR\\) in its) value",
                    "give (?:each flag an entry .*|exactly one|it a value|one of fieldRef, .*)|add that|name (?:one|a new member by .*|an image with .*)|raise (?:size and .*|the limit)|write \\S+ with another value, .*|write the member's name .*|write the number of revisions to keep|lower (?:the request|heartbeat-interval)",
                    "keep one URL with it, .*|make the two equal, .*|set it to the same amount|request one of those too|put the ECDHE suites .*",
                    "run 3, 5 or 7 members|list (?:each|it|them all|every pod) in initial-cluster.*|give (?:each pod|each member|the member) .*|set initial-cluster-state to existing|put the data folder on a volume claim|set data-dir to a folder under .*|mount (?:a|the|it) .*|keep the folder and its mount as they are|add that with .*|add \\S*cert-file and .*|write (?:the variable|variables) as .*|make etcd itself the (?:container's )?command|correct or remove the option .*|stop the pods with .*|write etcd and each flag .*|set ETCD_ROOT_PASSWORD from a Secret|use a value that does not look .*",
                    "use at most 52 characters|add a term that selects the pods|correct that field in the same change|keep the value that the pods run with|stay on 3.\\d+|name the claim that .*|add it, with issuerKind and issuerName"));

    private static final List<Phrase> PHRASES = List.of(
            // Removing
            edit(
                    "remove the (?:flag|variable|annotation|list|label when it should)|remove (?:it|them|this|this (?:entry|field|setting|label)|one of (?:them|the two)|\\S+-\\S+|ETCD_\\w+)(?:,? (?:as|since|unless|for|until|once|just) .*)?|keep one of them|first empty the list|set only log-outputs",
                    (d, m) -> d.remove()),
            edit("remove (requiredDuring\\w+|credentialSecret)", (d, m) -> d.removeEnclosing(m.group(1))),
            edit(
                    "remove \"\\d\"|take \\S+ out of the list.*|remove the list, so .*|empty spec.learners once .*",
                    (d, m) -> d.merge("spec: {learners: null}")),
            edit("first empty spec.learners at size 2", (d, m) -> d.merge("spec: {size: 2, learners: null}")),
            edit("drop (\\S+)", (d, m) -> d.removeFlag(m.group(1))),
            edit("remove that part of the list|correct or remove that option", (d, m) -> {
                d.replaceQuoted("");
                d.setValue(d.value().replaceAll(",+(,|$)", "$1"));
                if (d.value().isEmpty()) {
                    d.remove();
                }
            }),
            edit(
                    "remove the (?:final dot|minus sign)",
                    (d, m) -> d.setValue(d.value().replaceAll("^-|\\.$", ""))),
            edit(
                    "clear externalCerts.(\\w+)",
                    (d, m) -> d.merge("spec: {secure: {tls: {externalCerts: {" + m.group(1) + ": ''}}}}")),
            edit("change (.*), which would then be refused", (d, m) -> d.removeEntries(m.group(1))),
            // Going back
            edit(
                    "keep the stored value(?:, as .*)?|put it back",
                    (d, m) -> d.restore(
                            d.finding.field().isWithin(KstoneFields.TLS) ? KstoneFields.SECURE : d.finding.field())),
            edit("keep \"/.*\"", (d, m) -> {
                d.restore(KstoneFields.EXTRA_ARGS);
                d.restore(KstoneFields.ENV);
            }),
            edit("keep (?!one)(\"?)([\\w.]+)\\1", (d, m) -> d.setValue(m.group(2))),
            // Members and versions
            edit("(?:then )?use 3, 5 or 7(?: voters)?", (d, m) -> d.setValue("3")),
            edit(
                    "(?:first )?(?:set size to|stay at size|use it only while size is) (\\d)( with no learner)?.*",
                    (d, m) -> d.merge("spec: {size: " + m.group(1) + (m.group(2) == null ? "}" : ", learners: null}"))),
            edit(
                    "first go to size 2 with learners: \\[\"1\"], .*",
                    (d, m) -> d.merge("spec: {size: 2, learners: ['1']}")),
            edit(
                    "keep one(?: mode)?",
                    (d, m) -> d.set(
                            d.finding.field().tokens(),
                            d.json.arrayNode().add(d.finding.field().in(d.json).get(0)))),
            edit("(?:first bring every member to|return to) ([\\d.]+).*", (d, m) -> {
                if (d.finding.field().leaf().equals("image")) {
                    d.setValue("v" + m.group(1));
                } else {
                    d.merge("spec: {version: " + (d.isKstone ? "" : "v") + m.group(1) + "}");
                }
            }),
            // Workloads
            edit("set (listen-peer-urls) to (\\S+)", (d, m) -> d.changeFlag(m.group(1), old -> m.group(2))),
            edit("(?:set replicas to|use it only while replicas is) 1", (d, m) -> d.merge("spec: {replicas: 1}")),
            edit(
                    "add command: \\[etcd] to the container",
                    (d, m) -> container(d).putArray("command").add("etcd")),
            edit(
                    "set (ALLOW_NONE_AUTHENTICATION) to \"yes\"",
                    (d, m) -> d.variables().addObject().put("name", m.group(1)).put("value", "yes")),
            edit(
                    "mount that volume at \"(.*)\"",
                    (d, m) -> container(d).withObject("/volumeMounts/0").put("mountPath", m.group(1))),
            edit("write (ETCD_\\w+)", (d, m) -> d.setEntry(m.group(1), d.value())),
            // Flags
            edit(
                    "set (log-level|quota-backend-bytes|max-\\w+|election-timeout|heartbeat-interval|auto-compaction-\\w+|experimental-\\S+) to (?:a value such as )?(\\w+)(?: or more| if .*)?",
                    (d, m) -> d.changeFlag(m.group(1), old -> m.group(2))),
            edit(
                    "set heartbeat-interval to a fifth of election-timeout or less",
                    (d, m) -> d.changeFlag("heartbeat-interval", old -> "100")),
            edit("add (logger)=(zap)", (d, m) -> d.changeFlag(m.group(1), old -> m.group(2))),
            edit("add (\\S+) to feature-gates", (d, m) -> d.changeFlag("feature-gates", old -> old + "," + m.group(1))),
            edit("set the gate (\\w+) to true", (d, m) -> d.setValue(d.value() + "," + m.group(1) + "=true")),
            edit("add (TLS_\\w+) at the front", (d, m) -> d.setValue(m.group(1) + "," + d.value())),
            edit(
                    "(?:add|set one such as) (priv-key=FILE|sign-method=RS256)",
                    (d, m) -> d.setValue(d.value() + "," + m.group(1))),
            edit("(jwt,\\S+)", (d, m) -> d.setValue(m.group(1))),
            edit(
                    "define (\\w+) (?:under env|above this entry)",
                    (d, m) -> d.variables()
                            .insertObject(0)
                            .put("name", m.group(1))
                            .set("valueFrom", yaml("secretKeyRef: {name: s, key: k}"))),
            edit("join the two entries into \"(.*)\"", (d, m) -> {
                int at = Integer.parseInt(d.finding.field().leaf());
                ArrayNode list = d.flagList();
                list.set(at, m.group(1));
                list.remove(at + 1);
            }),
            edit(
                    "write (ETCD_\\w+) with the value (\\S+?)(?:, in one list .*)?",
                    (d, m) -> d.setEntry(m.group(1), m.group(2))),
            edit("write (feature-gates)=(\\S+), in one list .*", (d, m) -> d.setEntry(m.group(1), m.group(2))),
            edit(
                    "write stderr in its place",
                    (d, m) -> d.setValue(d.value().replaceAll("(?<![^,])(?!stdout)[^,]+", "stderr"))),
            edit("use (https?)", (d, m) -> d.setValue(d.value().replaceAll("(?i)(https?|unixs?):", m.group(1) + ":"))),
            edit(
                    "use 0.0.0.0 for all interfaces",
                    (d, m) -> d.setValue(d.value().replaceAll("//[^/,]*:", "//0.0.0.0:"))),
            edit(
                    "use a free port, such as (\\d+)",
                    (d, m) -> d.setValue(d.value().replaceAll(":\\d+$", ":" + m.group(1)))),
            edit("end each at its port", (d, m) -> d.setValue(d.value().replaceAll("(:\\d+)/[^,]*", "$1"))),
            edit(
                    "use a folder under (\\S+)",
                    (d, m) -> d.setValue(m.group(1) + "/" + d.name().toLowerCase(Locale.ROOT))),
            edit("use (?:one of those|that)", (d, m) -> {
                Matcher first = FIRST_CHOICE.matcher(d.finding.problem());
                assertThat(first.find()).as(d.finding::problem).isTrue();
                d.setValue(first.group(1));
            }),
            edit(
                    "use one of (\\w+), .*|write them as in (\\w+), .*",
                    (d, m) -> d.replaceQuoted(m.group(1) != null ? m.group(1) : m.group(2))),
            // The template and TLS
            edit(
                    "set (spec\\S+)\\[(\\S+)] to (\\w+)(?: or more)?",
                    (d, m) -> d.set(
                            List.of((m.group(1) + "." + m.group(2)).split("[.\\[\\]]+")),
                            TextNode.valueOf(m.group(3)))),
            edit(
                    "set (spec[\\w.]+) to (\\w+)",
                    (d, m) -> d.set(List.of(m.group(1).split("\\.")), TextNode.valueOf(m.group(2)))),
            edit("set this to (true|false)", (d, m) -> d.setValue(m.group(1))),
            edit("move it under (\\S+)", (d, m) -> {
                JsonNode value = d.finding.field().in(d.json);
                d.remove();
                d.set(
                        Stream.concat(
                                        Stream.of(m.group(1).split("\\.")),
                                        Stream.of(d.finding.field().leaf()))
                                .toList(),
                        value);
            }),
            edit(
                    "add one(?: now, .*)?",
                    (d, m) -> d.set(
                            d.finding.field().tokens(),
                            d.finding.field().equals(KstoneFields.CLAIM)
                                    ? KstoneFields.CLAIM.in(Fixtures.cluster("{}"))
                                    : d.finding.field().equals(OperatorCluster.STORAGE)
                                            ? yaml("volumeSizeRequest: 20Gi")
                                            : yaml(
                                                    d.finding.field().leaf().equals("key")
                                                            ? "a"
                                                            : d.finding
                                                                            .field()
                                                                            .leaf()
                                                                            .equals("values")
                                                                    ? "[a]"
                                                                    : "[{}]"))),
            edit(
                    "generate (?:or supply all three certificates.*|both or supply both, .*)",
                    (d, m) -> d.set(KstoneFields.SECURE.tokens(), KstoneFields.SECURE.in(Fixtures.cluster("{}")))),
            edit(
                    "name a Secret with .*|name the (?:Secret|source)|name one that exists",
                    (d, m) -> d.setValue("existing")),
            edit(
                    "add a term that selects the label (\\S+)=(\\S+)",
                    (d, m) -> d.json.withArray(
                                    "/" + String.join("/", d.finding.field().tokens())
                                            + "/requiredDuringSchedulingIgnoredDuringExecution")
                            .add(yaml("{topologyKey: zone, labelSelector: {matchLabels: {%s: %s}}}"
                                    .formatted(m.group(1), m.group(2))))),
            edit(
                    "spread the members with podAntiAffinity",
                    (d, m) -> d.merge(
                            "spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}]}}}}")),
            edit("choose the volumes by storageClassName or selector instead", (d, m) -> {
                d.remove();
                d.setSibling("storageClassName", TextNode.valueOf("fast"));
            }),
            edit(
                    "use (?:the operator )?(Exists|Equal)(?: or DoesNotExist)?",
                    (d, m) -> d.setSibling("operator", TextNode.valueOf(m.group(1)))),
            edit("use that effect", (d, m) -> d.setSibling("effect", TextNode.valueOf("NoExecute"))),
            edit(
                    "(?:write \\[|use )(ReadWriteOnce)]?",
                    (d, m) -> d.set(d.finding.field().tokens(), yaml("[ReadWriteOnce]"))),
            edit("shorten it to (\\d+)", (d, m) -> d.setValue("a".repeat(Integer.parseInt(m.group(1)) - 5))),
            edit(
                    "put it in quotes",
                    (d, m) -> d.set(
                            d.finding.field().tokens(),
                            TextNode.valueOf(d.finding.field().in(d.json).asText()))),
            edit("remove the quotes", (d, m) -> d.set(d.finding.field().tokens(), yaml(d.value()))),
            // A value that the advice spells out
            edit("write one such as (\\{.*}), with no quotes around it", (d, m) -> d.setValue(m.group(1))),
            edit("(?:write|use|set|request|name) .*?such as \"?([\\w./-]+)\"?(?: .*)?", (d, m) -> write(d, m.group(1))),
            edit("write (\".*\")", (d, m) -> write(d, json(m.group(1)).asText())),
            edit(
                    "(?:write|use)(?: at most)? ([\\w./=-]+?)(?:,? (?:or|to|as|for|if|on|unless|which|with|without) .*)?",
                    (d, m) -> write(d, m.group(1))));

    private LiteralReader() {}

    /** One outcome for each alternative that edits the object. */
    static List<Outcome> follow(Finding finding, ObjectNode object, JsonNode stored) {
        Matcher inNewCluster = NEW_CLUSTER.matcher(finding.fix());
        String advice = inNewCluster.matches() ? inNewCluster.group(1) : finding.fix();
        List<Outcome> outcomes = new ArrayList<>();
        for (String alternative : advice.split(", or ", -1)) {
            Draft draft = new Draft(finding, object, stored);
            for (String step : alternative.split(", and |(?<=v3), ", -1)) {
                take(CONDITION.matcher(step).replaceFirst(""), draft);
            }
            if (!draft.json.equals(object)) {
                outcomes.add(new Outcome(draft.json, inNewCluster.matches()));
            }
        }
        return outcomes;
    }

    private static void take(String step, Draft draft) {
        if (OUTSIDE_THE_OBJECT.matcher(step).matches()
                || NAMES_NO_VALUE.matcher(step).matches()) {
            return;
        }
        for (Phrase phrase : PHRASES) {
            Matcher words = phrase.words.matcher(step);
            if (words.matches()) {
                phrase.edit.accept(draft, words);
                return;
            }
        }
        fail("teach LiteralReader to follow: %s, in %s", step, draft.finding);
    }

    /** The text replaces what the finding is about, which for some rules is a name. */
    private static void write(Draft draft, String text) {
        String rule = draft.finding.rule();
        boolean isAboutAFlagsName = List.of("flag-unknown", "flag-syntax").contains(rule)
                || draft.finding.problem().matches(".*(?:has no|ignores) (?!value|retention).*");
        if (isAboutAFlagsName && (draft.isInFlags() || draft.isIn(draft.env))) {
            String[] sides = text.split("=", 2);
            draft.setEntry(sides[0], sides.length > 1 ? sides[1] : draft.value());
        } else if (rule.equals("field-unknown") || draft.finding.problem().contains("is not a container's resource")) {
            draft.setSibling(text, draft.finding.field().in(draft.json));
            draft.remove();
        } else if (draft.finding.field().equals(KstoneFields.LEARNERS)) {
            draft.merge("spec: {learners: ['" + text + "']}");
        } else {
            draft.setValue(text);
        }
    }

    private static ObjectNode container(Draft draft) {
        return draft.json.withObject("/spec/template/spec/containers/0");
    }

    private static Phrase edit(String words, BiConsumer<Draft, Matcher> edit) {
        return new Phrase(Pattern.compile(words), edit);
    }
}
