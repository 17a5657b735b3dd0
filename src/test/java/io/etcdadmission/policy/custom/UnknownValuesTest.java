package io.etcdadmission.policy.custom;

import static io.etcdadmission.policy.custom.OwnRule.creating;
import static io.etcdadmission.policy.custom.OwnRule.own;
import static io.etcdadmission.policy.custom.OwnRule.statefulSet;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownValuesTest {

    private static final String NOT_CHECKED = "warn spec: this rule could not be checked (not blocking, as ";

    /** Containers that each hide something, or nothing. */
    private static final Map<String, String> CONTAINERS = Map.of(
            "plain",
            "{command: [etcd, --data-dir=/d]}",
            "envFrom",
            "{command: [etcd, --data-dir=/d], envFrom: [{configMapRef: {name: more}}]}",
            "valueFrom",
            "{command: [etcd, --data-dir=/d], env: [{name: ETCD_LOG_LEVEL, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}",
            "script",
            "{command: [sh, -c, 'IP=$(hostname); . /etc/more.sh; etcd --log-level=debug $MORE']}",
            "file",
            "{command: [etcd, --config-file=/etcd.yml, --log-level=warn]}",
            "latest",
            "{image: 'quay.io/coreos/etcd:latest', command: [etcd, --data-dir=/d], env: [{name: ETCD_ENABLE_V2, value: 'true'}]}",
            "future",
            "{image: 'quay.io/coreos/etcd:v3.6.99', command: [etcd, --data-dir=/d], env: [{name: ETCD_TURBO, value: 'true'}]}",
            "bitnami",
            "{image: 'bitnami/etcd:3.6.4', command: null, envFrom: [{configMapRef: {name: more}}]}",
            "patch",
            "{image: null, command: [etcd, --data-dir=/d]}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"envFrom", "valueFrom", "script", "file"})
    void noWayToReadAHiddenFlagGivesAnAnswer(String container) {
        assertThat(List.of(
                        "etcd.flags[?'log-level'].orValue('info') != 'debug'",
                        "etcd.flags['log-level'] != 'debug'",
                        "etcd.flags['log-' + 'level'] != 'debug'",
                        "etcd.?flags[?'log-level'].orValue('') != 'debug'",
                        "etcd.?flags.orValue({}) != {}",
                        "etcd.flags[?'log-level'].optMap(level, level != 'debug').orValue(true)",
                        "etcd.flags[?'log-level'].or(optional.of('info')).value() != 'debug'",
                        "[?etcd.flags[?'log-level']] != ['debug']",
                        "{?'a': etcd.flags[?'log-level']} != {'a': 'debug'}",
                        "{'a': etcd.flags['log-level']}.a != 'debug'",
                        "!etcd.flags['log-level'].matches('^d')",
                        "etcd.flags['log-level'].replace('a', 'b') != 'debug'",
                        "etcd.flags.all(name, etcd.flags[name] != 'debug')",
                        "etcd.flags.exists(name, etcd.flags[name] == 'debug')",
                        "etcd.flags.exists_one(name, etcd.flags[name] == 'debug')",
                        "etcd.flags.filter(name, etcd.flags[name] == 'debug') == []",
                        "'debug' in etcd.flags.map(name, etcd.flags[name])",
                        "['log-level', 'data-dir'].all(name, etcd.flags[?name].orValue('') != 'debug')",
                        "etcd.flags != {'data-dir': '/d', 'log-level': 'debug'}",
                        "(etcd.flags['log-level'] == 'debug' ? 1 : 2) == 2",
                        "(etcd.size > 1 ? etcd.flags : {})[?'log-level'].orValue('') != 'debug'",
                        "cel.bind(f, etcd.flags, f[?'log-level'].orValue('') != 'debug')",
                        "cel.bind(e, etcd, cel.bind(f, e.flags, f['log-level'] != 'debug'))",
                        "cel.bind(m, {'a': etcd.flags['log-level']}, m.a != 'debug')",
                        "cel.bind(m, {'a': etcd.flags['log-level']}, has(m.a) && m.?a.value() != 'debug')",
                        ".etcd.flags['log-level'] != 'debug'",
                        "cel.bind(etcd, dyn({'flags': {'log-level': 'info'}}), .etcd.flags['log-level'] != 'debug')",
                        "[etcd].all(e, e.flags[?'log-level'].orValue('') != 'debug')",
                        "dyn(etcd).flags[?'log-level'].orValue('') != 'debug'",
                        "(etcd.flags['log-level'] == 'debug' || false) != true"))
                .allSatisfy(expression -> {
                    assertThat(answer(container, expression)).isEqualTo("unknown");
                    assertThat(answer(container, "!(" + expression + ")")).isEqualTo("unknown");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            plain     ; etcd.flags[?'log-level'].orValue('info') != 'debug'       ; true
            plain     ; etcd.flags == {'data-dir': '/d'}                          ; true
            plain     ; etcd.flags.all(name, etcd.flags[name] == '/d')            ; true
            plain     ; dyn(etcd).flags.size() == 1                               ; true
            envFrom   ; 'log-level' in etcd.flags                                 ; unknown
            envFrom   ; 'log-' + 'level' in etcd.flags                            ; unknown
            envFrom   ; has(etcd.flags.name)                                      ; unknown
            envFrom   ; etcd.flags.?name.hasValue()                               ; unknown
            envFrom   ; size(etcd.flags) == 1                                     ; unknown
            envFrom   ; etcd.flags.all(name, name == 'data-dir')                  ; unknown
            envFrom   ; etcd.flags.map(name, 1) == [1]                            ; unknown
            envFrom   ; etcd.flags.exists_one(name, name.endsWith('-dir'))        ; unknown
            envFrom   ; etcd.flags['data-dir'] == '/d'                            ; true
            envFrom   ; ['data-dir'].all(name, name in etcd.flags)                ; true
            envFrom   ; etcd.flags.exists(name, etcd.flags[name] == '/d')         ; true
            envFrom   ; etcd.flags.all(name, name != 'data-dir')                  ; false
            envFrom   ; cel.bind(e, etcd, e.flags['data-dir'] == '/d')            ; true
            envFrom   ; [{'flags': {}}].all(etcd, size(etcd.flags) == 0)          ; true
            envFrom   ; etcd.size == 3 ? true : 'name' in etcd.flags              ; true
            valueFrom ; 'log-level' in etcd.flags                                 ; true
            valueFrom ; etcd.flags[?'log-level'].hasValue()                       ; true
            valueFrom ; has(etcd.flags.name)                                      ; false
            valueFrom ; etcd.flags.size() == 2                                    ; true
            valueFrom ; etcd.flags.filter(name, name.startsWith('unsafe')) == []  ; true
            valueFrom ; etcd.flags.exists(name, etcd.flags[name] == '/d')         ; true
            valueFrom ; etcd.flags[etcd.flags['log-level']] == ''                 ; unknown
            script    ; etcd.flags.exists(name, true)                             ; true
            file      ; 'config-file' in etcd.flags                               ; true
            latest    ; 'enable-v2' in etcd.flags                                 ; unknown
            latest    ; etcd.flags.all(name, name != 'enable-v2')                 ; unknown
            latest    ; etcd.flags['data-dir'] == '/d'                            ; true
            latest    ; 'name' in etcd.flags                                      ; false
            latest    ; has(etcd.version)                                         ; unknown
            latest    ; etcd.?version.orValue('3.6.0') >= '3.5.20'                ; unknown
            latest    ; etcd.version in etcd.flags                                ; unknown
            future    ; 'turbo' in etcd.flags                                     ; unknown
            future    ; 'name' in etcd.flags                                      ; false
            bitnami   ; etcd.flags['data-dir'].startsWith('/bitnami')             ; unknown
            patch     ; 'log-level' in etcd.flags                                 ; unknown
            """)
    void whatIsInSightStillDecides(String container, String expression, String expected) {
        assertThat(answer(container, expression)).isEqualTo(expected);
        assertThat(answer(container, "(" + expression + ") == false"))
                .isEqualTo(Map.of("true", "false", "false", "true").getOrDefault(expected, expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            true                                       ; || ; true
            false                                      ; || ; unknown
            true                                       ; && ; unknown
            false                                      ; && ; false
            object.spec.none == 1                      ; || ; unknown
            object.spec.none == 1                      ; && ; unknown
            """)
    void theOrderOfOperandsDoesNotMatter(String known, String operator, String expected) {
        assertThat(List.of("etcd.version >= '3.5.20'", "'enable-v2' in etcd.flags"))
                .allSatisfy(unknown -> {
                    assertThat(answer("latest", known + operator + unknown)).isEqualTo(expected);
                    assertThat(answer("latest", unknown + operator + known)).isEqualTo(expected);
                });
    }

    @Test
    void anUnknownThatDoesNotMatterExcusesNoFailure() {
        assertThat(answer("envFrom", "('name' in etcd.flags || true) && object.spec.none == 1"))
                .isEqualTo("failed");
        assertThat(answer("envFrom", "(true || 'name' in etcd.flags) && object.spec.none == 1"))
                .isEqualTo("failed");
    }

    @Test
    void twoUnknownsGiveTheSameReasonInBothOrders() {
        assertThat(findings("latest", "has(etcd.version) && 'enable-v2' in etcd.flags"))
                .hasSize(1)
                .isEqualTo(findings("latest", "'enable-v2' in etcd.flags && has(etcd.version)"));
    }

    private String answer(String container, String expression) {
        String finding = String.join("\n", findings(container, expression));
        if (finding.startsWith("deny ")) {
            return finding.contains("expression failed") ? "failed" : "false";
        }
        return finding.isEmpty() ? "true" : finding.startsWith(NOT_CHECKED) ? "unknown" : finding;
    }

    private List<String> findings(String container, String expression) {
        return own(OwnRule.policy(folder, expression)
                .validate(creating(statefulSet(requireNonNull(CONTAINERS.get(container))))));
    }
}
