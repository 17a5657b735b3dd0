package io.etcdadmission.policy.rules.kstone;

import static io.etcdadmission.cluster.Fields.CLUSTER_DOMAIN;
import static io.etcdadmission.cluster.Fields.GENERATE_NAME;
import static io.etcdadmission.cluster.Fields.NAME;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

public final class NameRules {
    public static final Rule NAME_FORMAT = new Rule(
            "name-format",
            Severity.HARMFUL,
            Scope.CREATION,
            "The cluster's name must be usable as the name of a Service. It must be a DNS-1035 label of at most"
                    + " 49 characters with kstone, or 61 with etcd-operator.",
            NameRules::nameFormat);

    public static final Rule CLUSTER_DOMAIN_FORMAT = new Rule(
            "cluster-domain-format",
            Severity.HARMFUL,
            Scope.STATE,
            "The `cluster-domain` annotation must be empty or a DNS name. Capitals and a final dot are allowed.",
            NameRules::domainFormat);

    public static final Rule CLUSTER_DOMAIN_IMMUTABLE = new Rule(
            "cluster-domain-immutable",
            Severity.HARMFUL,
            Scope.CHANGE,
            "A valid cluster domain must not change. Its case and a final dot may change, except while the"
                    + " cluster shrinks.",
            NameRules::domainImmutable);

    private static final String LONGEST_SUFFIX = "-etcd-headless";
    private static final int MAX_LENGTH = 63 - LONGEST_SUFFIX.length();
    private static final String GENERATED_PART = "xxxxx";

    private NameRules() {}

    private static void nameFormat(Write write, Consumer<Fault> report) {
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

    private static void domainFormat(Write write, Consumer<Fault> report) {
        String domain = write.object().clusterDomain();
        if (!Syntax.DNS_SUBDOMAIN.accepts(asDnsReadsIt(domain))) {
            Syntax.DNS_SUBDOMAIN.require(CLUSTER_DOMAIN, domain, report);
        }
    }

    private static void domainImmutable(Write write, Consumer<Fault> report) {
        if (movesDomain(write)) {
            report.accept(new Fault(
                    CLUSTER_DOMAIN,
                    "the domain changes to " + quoted(write.object().clusterDomain())
                            + ", but peer URLs and certificates hold the old one",
                    "keep " + quoted(write.stored().clusterDomain())));
        }
    }

    static boolean movesDomain(Write write) {
        if (write.stored().clusterDomain().equals(write.object().clusterDomain())) {
            return false;
        }
        String before = asDnsReadsIt(write.stored().clusterDomain());
        // The operator finds a member to remove by the exact text of its URL, and deletes its pod even if it finds
        // none.
        boolean differs = write.object().spec().size() < write.stored().spec().size()
                || !before.equals(asDnsReadsIt(write.object().clusterDomain()));
        return differs && Syntax.DNS_SUBDOMAIN.accepts(before) && write.stored().isReadable(CLUSTER_DOMAIN);
    }

    private static String asDnsReadsIt(String domain) {
        // Only ASCII text is lowercased, as Java would turn some other letters into ASCII ones.
        String folded = StringUtils.isAsciiPrintable(domain) ? domain.toLowerCase(Locale.ROOT) : domain;
        return folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded;
    }
}
