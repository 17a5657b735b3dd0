package io.etcdadmission.source.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.yaml.Located;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A value of a document, with what the patches so far have made of it. */
final class Node {
    /** {@link Located#ABSENT} for a value that a patch has added. */
    final Located original;

    String name;
    boolean isRenamed;
    boolean isRemoved;

    /** The value that takes the place of the original, or null. */
    @Nullable
    JsonNode replacement;

    // Made on first use, as a patch touches little of a document.
    private @Nullable List<Node> children;

    Node(String name, Located original) {
        this.name = name;
        this.original = original;
    }

    boolean isAdded() {
        return original.json().isMissingNode();
    }

    /** Whether a patch may have changed something below it. */
    boolean isOpened() {
        return children != null;
    }

    /** The original children, including the removed ones, and then the added ones. */
    List<Node> children() {
        if (children == null) {
            List<Node> all = new ArrayList<>();
            original.children().forEach((key, child) -> all.add(new Node(key, child)));
            children = all;
        }
        return children;
    }

    /** Finds a child by the name or the index that it has now. */
    Optional<Node> child(String token) {
        Stream<Node> present = children().stream().filter(child -> !child.isRemoved);
        return original.json().isArray()
                ? present.skip(NumberUtils.toInt(token, Integer.MAX_VALUE)).findFirst()
                : present.filter(child -> child.name.equals(token)).findFirst();
    }
}
