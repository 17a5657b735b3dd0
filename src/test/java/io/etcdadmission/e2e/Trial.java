package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Whether a real cluster works with a set of flags, and if not, what its members printed. */
record Trial(boolean works, String output) {
    // Some flags stop etcd just after it has begun to serve.
    private static final Duration LAST_WORDS = Duration.ofMillis(400);

    /** Works means that the cluster grew to its size and took a write. */
    static Trial ofAWrite(RealEtcd etcd, FlagSet set, Duration patience) throws Exception {
        return run(etcd, set, patience, false);
    }

    /** Every member must also have that write after all pods were recreated, and see the next one. */
    static Trial ofARestart(RealEtcd etcd, FlagSet set, Duration patience) throws Exception {
        return run(etcd, set, patience, true);
    }

    private static Trial run(RealEtcd etcd, FlagSet set, Duration patience, boolean restarts) throws Exception {
        List<RealMember> members = new ArrayList<>();
        try {
            boolean works = grows(members, etcd, set, patience)
                    && takes("k", members, patience)
                    && (!restarts || survives(members, patience));
            return new Trial(works, members.stream().map(RealMember::output).collect(joining()));
        } finally {
            for (RealMember member : members) {
                member.close();
            }
        }
    }

    private static boolean grows(List<RealMember> members, RealEtcd etcd, FlagSet set, Duration patience)
            throws Exception {
        while (members.size() < set.size()) {
            RealMember next = new RealMember(etcd, set, List.copyOf(members));
            members.add(next);
            if (next.takesAFlagForAValue()
                    || (members.size() > 1
                            && members.get(0)
                                    .ask(patience, "member", "add", next.name, "--peer-urls=" + next.peerUrl)
                                    .isEmpty())) {
                return false;
            }
            next.start();
        }
        return true;
    }

    private static boolean takes(String key, List<RealMember> members, Duration patience) throws Exception {
        if (members.get(0).ask(patience, "put", key, "").isEmpty()) {
            return false;
        }
        Thread.sleep(LAST_WORDS.toMillis());
        return members.stream().allMatch(RealMember::isAlive);
    }

    private static boolean survives(List<RealMember> members, Duration patience) throws Exception {
        members.forEach(RealMember::stop);
        for (RealMember member : members) {
            member.start();
        }
        boolean haveBoth = takes("l", members, patience);
        for (RealMember member : members) {
            haveBoth = haveBoth
                    && member.ask(patience, "get", "k", "m", "--keys-only")
                            .filter(keys -> keys.matches("k\\s+l\\s+"))
                            .isPresent();
        }
        return haveBoth;
    }

    String complaint() {
        List<String> lines = output.lines().toList();
        return lines.stream()
                .filter(line ->
                        line.matches("(?i)panic.*|.*( [CE] \\||fatal|invalid|error verifying|failed to verify).*"))
                .findFirst()
                .orElse(lines.isEmpty() ? "no output" : lines.get(lines.size() - 1));
    }
}
