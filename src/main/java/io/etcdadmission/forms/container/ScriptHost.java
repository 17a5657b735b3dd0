package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.Folders;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.shell.Host;
import io.etcdadmission.shell.Text;
import io.etcdadmission.shell.Truth;
import io.etcdadmission.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Answers a script's questions, for a member that has data already or one that has none. */
final class ScriptHost implements Host {
    // Only etcd makes these folders. A script looks for them to tell a restart from the first start.
    private static final Pattern MADE_BY_ETCD = Pattern.compile(".*(?:/member(?:/wal|/snap)?|/[^/]+\\.etcd)/?");

    private final Environment environment;
    private final boolean hasData;
    private final Predicate<List<Text>> isWanted;
    private boolean wasAskedForData;

    ScriptHost(Environment environment, boolean hasData, Predicate<List<Text>> isWanted) {
        this.isWanted = isWanted;
        this.environment = environment;
        this.hasData = hasData;
    }

    boolean wasAskedForData() {
        return wasAskedForData;
    }

    @Override
    public boolean isServer(List<Text> words) {
        return isWanted.test(words);
    }

    static boolean startsEtcd(List<Text> words) {
        return PathText.nameOf(words.get(0).toString()).equals("etcd")
                && ShellScript.serves(words.stream().skip(1).map(Text::toString).toList());
    }

    @Override
    public Optional<Text> read(String path) {
        return environment.files().textOf(Folders.cleaned(path)).map(environment.texts()::of);
    }

    @Override
    public Truth exists(String path, char kind) {
        if (kind != 'f' && MADE_BY_ETCD.matcher(path).matches()) {
            wasAskedForData = true;
            return Truth.of(hasData);
        }
        return environment.files().textOf(Folders.cleaned(path)).isPresent() ? Truth.of(kind != 'd') : Truth.UNKNOWN;
    }

    @Override
    public boolean mayHaveVariable(String name) {
        return environment.mayHaveVariable().test(name);
    }

    @Override
    public Text hostName() {
        return Texts.ofValue(environment.hostName());
    }
}
