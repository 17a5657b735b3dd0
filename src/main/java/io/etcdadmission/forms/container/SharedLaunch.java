package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.Flag;
import io.etcdadmission.shell.Launch;
import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds what several ways of starting etcd have in common. A fault in that is certain, whichever way a script goes. */
final class SharedLaunch {
    private SharedLaunch() {}

    static Launch of(List<Launch> launches) {
        Launch first = launches.get(0);
        List<Map<String, List<Text>>> flags =
                launches.stream().map(SharedLaunch::flagsOf).toList();
        List<Text> words = new ArrayList<>(List.of(first.words().get(0)));
        if (flags.stream().anyMatch(own -> !own.keySet().equals(flags.get(0).keySet()))) {
            // An unknown word may be any flags. It comes first, so that it replaces none of the others.
            words.add(Text.UNKNOWN);
        }
        flags.get(0).forEach((name, own) -> {
            if (flags.stream()
                    .allMatch(other ->
                            other.containsKey(name) && spelling(other.get(name)).equals(spelling(own)))) {
                words.addAll(own);
            } else if (flags.stream().allMatch(other -> other.containsKey(name))) {
                words.add(
                        name.startsWith("-")
                                ? own.get(0)
                                        .part(0, nameLength(own.get(0)))
                                        .plus(Text.of("="))
                                        .plus(Text.UNKNOWN)
                                : Text.UNKNOWN);
            }
        });
        Map<String, Launch.Export> variables = new TreeMap<>();
        first.variables().forEach((name, own) -> {
            List<Text> values = launches.stream()
                    .flatMap(launch -> Stream.ofNullable(launch.variables().get(name)))
                    .map(Launch.Export::value)
                    .toList();
            if (values.size() == launches.size()) {
                variables.put(
                        name,
                        values.stream().allMatch(own.value()::equals)
                                ? own
                                : new Launch.Export(Text.UNKNOWN, own.origin()));
            }
        });
        boolean mayHaveMore = launches.stream()
                .anyMatch(launch -> launch.mayHaveMoreVariables()
                        || launch.variables().keySet().stream()
                                .anyMatch(
                                        name -> name.startsWith(Flag.VARIABLE_PREFIX) && !variables.containsKey(name)));
        return new Launch(
                words,
                variables,
                mayHaveMore,
                launches.stream().allMatch(launch -> launch.folder().equals(first.folder()))
                        ? first.folder()
                        : Text.UNKNOWN);
    }

    /** The words of each flag by its name, with those that follow it and are no flags. The last of one name wins. */
    private static Map<String, List<Text>> flagsOf(Launch launch) {
        Map<String, List<Text>> flags = new LinkedHashMap<>();
        List<Text> latest = null;
        for (Text word : launch.words().subList(1, launch.words().size())) {
            boolean isFlag = word.toString().startsWith("-");
            if (isFlag || latest == null) {
                latest = new ArrayList<>();
                flags.put(
                        isFlag ? "-" + StringUtils.stripStart(word.toString().substring(0, nameLength(word)), "-") : "",
                        latest);
            }
            latest.add(word);
        }
        return flags;
    }

    private static int nameLength(Text flag) {
        return StringUtils.substringBefore(flag.toString(), '=').length();
    }

    private static String spelling(List<Text> words) {
        return StringUtils.stripStart(Text.join(words, "=").toString(), "-");
    }
}
