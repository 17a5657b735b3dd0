package io.etcdadmission.forms.kstone;

import static io.etcdadmission.document.Fields.GENERATE_NAME;
import static io.etcdadmission.document.Fields.NAME;
import static io.etcdadmission.forms.kstone.KstoneFields.CLUSTER_DOMAIN;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.policy.rules.PerFormRules;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

final class NameRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.NAME_FORMAT.withCheck(onFields(NameRules::nameFormat, GENERATE_NAME)),
            new Rule("cluster-domain-format", HARMFUL, STATE, onFields(NameRules::domainFormat, CLUSTER_DOMAIN)),
            new Rule(
                    "cluster-domain-immutable",
                    HARMFUL,
                    CHANGE,
                    onFields(NameRules::domainImmutable, CLUSTER_DOMAIN, KstoneFields.SIZE)));

    private static final String LONGEST_SUFFIX = "-etcd-headless";
    private static final int MAX_LENGTH = 63 - LONGEST_SUFFIX.length();
    private static final String GENERATED_PART = "xxxxx";

    private NameRules() {}

    static void nameFormat(Write write, Consumer<Fault> report) {
        FieldPath field = write.object().text(NAME).isEmpty() ? GENERATE_NAME : NAME;
        String written = write.object().text(field);
        if (written.isEmpty()) {
            return;
        }
        String name = field.equals(NAME) ? written : written + GENERATED_PART;
        if (name.length() > MAX_LENGTH) {
            report.accept(new Fault(
                    field,
                    "a name of " + name.length() + " characters is too long for the Service NAME" + LONGEST_SUFFIX,
                    "shorten it to " + MAX_LENGTH));
        } else if (!Syntax.DNS_LABEL.accepts(name) || Character.isDigit(name.charAt(0))) {
            report.accept(new Fault(
                    field,
                    quoted(written) + " cannot start the name of a Service",
                    "use a-z, 0-9 and '-', starting with a letter and ending with a letter or digit"));
        }
    }

    static void domainFormat(Write write, Consumer<Fault> report) {
        String domain = KstoneCluster.domainOf(write.object());
        if (!Syntax.DNS_SUBDOMAIN.accepts(asDnsReadsIt(domain))) {
            Syntax.DNS_SUBDOMAIN.require(CLUSTER_DOMAIN, domain, report);
        }
    }

    private static void domainImmutable(Write write, Consumer<Fault> report) {
        if (movesDomain(write)) {
            report.accept(new Fault(
                    CLUSTER_DOMAIN,
                    "the domain changes to " + quoted(KstoneCluster.domainOf(write.object()))
                            + ", but peer URLs and certificates hold the old one",
                    "keep " + quoted(KstoneCluster.domainOf(write.stored()))));
        }
    }

    static boolean movesDomain(Write write) {
        if (KstoneCluster.domainOf(write.stored()).equals(KstoneCluster.domainOf(write.object()))) {
            return false;
        }
        String before = asDnsReadsIt(KstoneCluster.domainOf(write.stored()));
        // The operator finds a member to remove by the exact text of its URL, and deletes its pod even if it finds
        // none.
        boolean differs =
                Spec.of(write.object()).size() < Spec.of(write.stored()).size()
                        || !before.equals(asDnsReadsIt(KstoneCluster.domainOf(write.object())));
        return differs && Syntax.DNS_SUBDOMAIN.accepts(before) && write.stored().isReadable(CLUSTER_DOMAIN);
    }

    private static String asDnsReadsIt(String domain) {
        // Only ASCII text is lowercased, as Java would turn some other letters into ASCII ones.
        String folded = StringUtils.isAsciiPrintable(domain) ? domain.toLowerCase(Locale.ROOT) : domain;
        return folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded;
    }
}
