package io.etcdadmission.forms.distribution;

import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Release;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The release of etcd that each release of a distribution comes with. */
record BundledEtcd(NavigableMap<Integer, Release> byVersion) {
    // Each entry is MINOR.PATCH of the first release that has this etcd.
    static final BundledEtcd K0S = of("""
 28.0=3.5.9 28.3=3.5.10 29.0=3.5.11 29.2=3.5.12 29.4=3.5.13 29.6=3.5.14 29.7=3.5.15 29.9=3.5.16 29.11=3.5.17 29.14=3.5.18
 30.0=3.5.13 30.2=3.5.14 30.3=3.5.15 30.5=3.5.16 30.7=3.5.17 30.10=3.5.18 31.0=3.5.16 31.3=3.5.17 31.6=3.5.18 31.14=3.5.25
 32.0=3.5.17 32.2=3.5.18 32.10=3.5.25 32.12=3.5.27 33.0=3.5.21 33.6=3.5.25 33.8=3.5.27 33.10=3.5.28 33.11=3.5.30
 33.12=3.5.31 33.13=3.5.33 34.0=3.6.5 34.2=3.6.6 34.3=3.6.7 34.4=3.6.8 34.6=3.6.9 34.7=3.6.11 34.8=3.6.12 34.10=3.6.14
 35.0=3.6.8 35.3=3.6.9 35.4=3.6.11 35.5=3.6.12 35.7=3.6.14 36.0=3.6.12 36.3=3.6.14
 """);
    static final BundledEtcd TALOS = of("""
 3.0=3.5.6 3.3=3.5.7 4.0=3.5.8 4.5=3.5.9 5.0=3.5.9 5.5=3.5.10 6.0=3.5.11 7.0=3.5.13 8.0=3.5.16 8.4=3.5.17 9.0=3.5.17
 9.3=3.5.18 9.5=3.5.19 9.6=3.5.21 10.0=3.5.21 10.9=3.5.26 11.0=3.6.4 11.3=3.6.5 12.0=3.6.7 12.5=3.6.8 12.7=3.6.9
 12.8=3.6.11 13.0=3.6.9 13.1=3.6.11 13.4=3.6.12 14.0=3.7.1
 """);

    private static final int PATCHES = 1000;

    /** A release 1.MINOR.PATCH of a distribution. */
    record Version(int minor, int patch) {
        private static final Pattern FORM = Pattern.compile("v?1\\.(\\d{1,3})\\.(\\d{1,3})(?:[-+].*)?");

        static Optional<Version> parse(String text) {
            return Optional.of(FORM.matcher(text))
                    .filter(Matcher::matches)
                    .map(parts -> new Version(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))));
        }

        private int number() {
            return minor * PATCHES + patch;
        }
    }

    private static BundledEtcd of(String table) {
        NavigableMap<Integer, Release> byVersion = new TreeMap<>();
        for (String row : StringUtils.split(table)) {
            byVersion.put(
                    Version.parse("1." + StringUtils.substringBefore(row, '='))
                            .orElseThrow()
                            .number(),
                    Versions.releaseOfTag(StringUtils.substringAfter(row, '=')).orElseThrow());
        }
        return new BundledEtcd(byVersion);
    }

    /** Empty for a minor that is not known. */
    Optional<Release> in(Version version) {
        return Optional.ofNullable(byVersion.floorEntry(version.number()))
                .filter(row -> row.getKey() / PATCHES == version.minor)
                .map(Map.Entry::getValue);
    }
}
