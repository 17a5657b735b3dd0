package io.etcdadmission.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.etcd.GoValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;

/** A scalar as kubectl would send it. Its YAML is close to 1.1, but reads numbers as Go does and has no dates. */
final class Scalars {
    private static final Map<String, JsonNode> WORDS = words(Map.of(
            BooleanNode.TRUE,
            "y,Y,yes,Yes,YES,true,True,TRUE,on,On,ON",
            BooleanNode.FALSE,
            "n,N,no,No,NO,false,False,FALSE,off,Off,OFF",
            NullNode.getInstance(),
            ",~,null,Null,NULL"));
    private static final Set<String> RESOLVED_TAGS =
            Set.of(Tag.BOOL.getValue(), Tag.INT.getValue(), Tag.FLOAT.getValue(), Tag.NULL.getValue());
    private static final Pattern REAL = Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
    // Below this, Go writes a whole float without a point or an exponent.
    private static final double WRITTEN_IN_FULL = 1e21;

    private Scalars() {}

    private static Map<String, JsonNode> words(Map<JsonNode, String> spellings) {
        Map<String, JsonNode> words = new HashMap<>();
        spellings.forEach((value, list) -> Stream.of(list.split(",", -1)).forEach(word -> words.put(word, value)));
        return words;
    }

    static JsonNode of(ScalarEvent scalar, int line) {
        String tag = scalar.getTag();
        if (tag == null ? scalar.isPlain() : RESOLVED_TAGS.contains(tag)) {
            return resolve(scalar.getValue(), line);
        }
        return TextNode.valueOf(
                Tag.BINARY.getValue().equals(tag) ? decode(scalar.getValue(), line) : scalar.getValue());
    }

    static JsonNode integer(BigInteger number) {
        return number.bitLength() < Integer.SIZE
                ? JsonNodeFactory.instance.numberNode(number.intValue())
                : JsonNodeFactory.instance.numberNode(number);
    }

    static JsonNode real(double number, int line) {
        if (!Double.isFinite(number)) {
            throw Unreadable.asObject(line, "a number is not finite, so it cannot be sent; put it in quotes");
        }
        return number == Math.rint(number) && Math.abs(number) < WRITTEN_IN_FULL
                ? integer(BigDecimal.valueOf(number).toBigInteger())
                : JsonNodeFactory.instance.numberNode(number);
    }

    private static JsonNode resolve(String text, int line) {
        JsonNode word = WORDS.get(text);
        if (word != null) {
            return word;
        }
        boolean mayBeNumber = "+-.0123456789".indexOf(text.charAt(0)) >= 0;
        return (mayBeNumber ? number(text, line) : Optional.<JsonNode>empty()).orElseGet(() -> TextNode.valueOf(text));
    }

    private static Optional<JsonNode> number(String text, int line) {
        if (NOT_FINITE.matcher(text).matches()) {
            return Optional.of(real(Double.NaN, line));
        }
        // After a leading point, underscores count only between digits.
        String digits = text.startsWith(".") ? text.replaceAll("(?<=\\d)_(?=\\d)", "") : text.replace("_", "");
        return GoValues.parseInt(digits)
                .or(() -> GoValues.parseUint(digits, Long.SIZE))
                .map(Scalars::integer)
                .or(() -> Optional.of(digits)
                        .filter(REAL.asMatchPredicate())
                        .map(Double::valueOf)
                        .filter(Double::isFinite)
                        .map(number -> real(number, line)));
    }

    private static String decode(String base64, int line) {
        try {
            return new String(Base64.getDecoder().decode(base64.replace("\n", "")), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw Unreadable.document(line, "a !!binary value is not base64; correct it, or remove the tag");
        }
    }
}
