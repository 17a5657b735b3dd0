package io.etcdadmission.e2e;

import java.nio.file.Path;
import java.util.List;

/** A build of etcd, with certificates like those that the operator generates. */
record RealEtcd(String binary, TestCertificate members, TestCertificate client, Path scratch) {
    enum Kind {
        UNKNOWN,
        BOOLEAN,
        TAKES_A_VALUE
    }

    static RealEtcd of(String binary, Path scratch) throws Exception {
        String domain = ".prod.svc.cluster.local";
        List<String> hosts = List.of(
                "127.0.0.1",
                "orders-etcd" + domain,
                "orders-etcd-headless" + domain,
                "*.orders-etcd-headless" + domain);
        TestCertificate members = TestCertificate.writeRsaTo(
                scratch.resolve("members"), new TestCertificate.Subject("CN=root", true, List.of(), hosts));
        TestCertificate client = members.issue(
                scratch.resolve("client"),
                new TestCertificate.Subject("CN=root,O=operator", false, List.of(), List.of()));
        return new RealEtcd(binary, members, client, scratch);
    }

    String version() throws Exception {
        return Child.run(List.of(binary, "--version"), "")
                .succeeded()
                .lines()
                .findFirst()
                .orElseThrow()
                .replaceAll(".* ", "");
    }

    /** etcd parses its flags, and then prints its version in place of starting. */
    Kind kindOf(String flag) throws Exception {
        Child.Result result = Child.run(List.of(binary, "--version", "--" + flag), "");
        if (result.exitCode() == 0) {
            return Kind.BOOLEAN;
        }
        return result.output().contains("needs an argument") ? Kind.TAKES_A_VALUE : Kind.UNKNOWN;
    }
}
