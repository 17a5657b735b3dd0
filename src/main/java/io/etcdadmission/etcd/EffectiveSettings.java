package io.etcdadmission.etcd;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** What etcd runs with, whichever name, spelling and source each setting has. */
public final class EffectiveSettings {
    private static final String GATE = FeatureGates.FLAG + "=";

    private EffectiveSettings() {}

    /** The values by the newest name of each flag. Each feature gate has an entry of its own. */
    public static Map<String, Object> of(Configuration configuration) {
        Map<String, Object> values = new HashMap<>();
        for (Setting setting : configuration.effective()) {
            Flag flag = configuration.table().setBy(setting).orElseThrow();
            if (flag.type() == FlagType.IGNORED
                    || RemovedFlag.named(flag.name())
                            .filter(dropped -> dropped.isIdle(setting))
                            .isPresent()) {
                continue;
            }
            if (flag.name().equals(FeatureGates.FLAG) && setting.isLiteral()) {
                FeatureGates.setBy(configuration).forEach((gate, isOn) -> values.put(GATE + gate, isOn));
            } else if (!flag.successor().contains("=") || flag.successor().startsWith(GATE)) {
                values.putIfAbsent(flag.successor().isEmpty() ? flag.name() : flag.successor(), valueOf(setting));
            } else if (valueOf(setting).equals(true)) {
                // A switch such as debug, which wins over the flag that has replaced it.
                values.put(flag.successorName(), StringUtils.substringAfter(flag.successor(), '='));
            }
        }
        return values;
    }

    /** The value in one spelling. A flag without a value is switched on. */
    public static Object valueOf(Setting setting) {
        return setting.isEmpty() ? true : ConfigKeys.valueOf(setting.flagName(), setting.text());
    }
}
