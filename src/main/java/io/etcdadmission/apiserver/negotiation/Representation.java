package io.etcdadmission.apiserver.negotiation;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.apiserver.ApiError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.MediaType;

/** One way that a document can be served, and the choice among several by the {@code Accept} header. */
public record Representation(Encoding encoding, RequestedKind requestedKind) {
    public static final Representation JSON = new Representation(Encoding.JSON, RequestedKind.OWN);

    private static final int MAX_RANGES = 50;

    /** Returns every combination of kind and encoding, in order of preference. */
    public static List<Representation> all(List<Encoding> encodings, RequestedKind... kinds) {
        return Stream.of(kinds)
                .flatMap(requestedKind ->
                        encodings.stream().map(encoding -> new Representation(encoding, requestedKind)))
                .toList();
    }

    static Representation choose(String accept, List<Representation> available) {
        return best(ranges(accept), available)
                .orElseThrow(() -> new ApiError(
                        406,
                        "NotAcceptable",
                        "nothing in the Accept header is served here; accept one of "
                                + available.stream()
                                        .map(Representation::toString)
                                        .collect(joining(", "))));
    }

    /** Chooses only the encoding for an error, which is always a Status. Falls back to JSON if none is accepted. */
    static Representation forStatus(String accept) {
        List<MediaType> plain = ranges(accept).stream()
                .map(range -> new MediaType(range.getType(), range.getSubtype(), range.getQualityValue()))
                .toList();
        return best(plain, all(List.of(Encoding.values()), RequestedKind.OWN)).orElse(JSON);
    }

    /** The highest q wins; then a type that is named over a wildcard; then the caller's order. */
    private static Optional<Representation> best(List<MediaType> ranges, List<Representation> available) {
        return ranges.stream()
                .filter(range -> range.getQualityValue() > 0)
                .sorted(Comparator.comparingDouble(MediaType::getQualityValue)
                        .thenComparingInt(Representation::precision)
                        .reversed())
                .flatMap(
                        range -> available.stream().filter(representation -> representation.isDecidedBy(range, ranges)))
                .findFirst();
    }

    // A more precise range overrides a wildcard, even with a lower q.
    private boolean isDecidedBy(MediaType range, List<MediaType> ranges) {
        return isIn(range) && ranges.stream().noneMatch(other -> precision(other) > precision(range) && isIn(other));
    }

    private boolean isIn(MediaType range) {
        return range.includes(encoding.mediaType)
                && RequestedKind.askedBy(range).equals(requestedKind);
    }

    private static int precision(MediaType range) {
        return (range.isWildcardType() ? 0 : 1) + (range.isWildcardSubtype() ? 0 : 1);
    }

    private static List<MediaType> ranges(String accept) {
        if (accept.isBlank()) {
            return List.of(MediaType.ALL);
        }
        List<MediaType> ranges = new ArrayList<>();
        for (String range : accept.split(",", MAX_RANGES)) {
            try {
                ranges.add(MediaType.valueOf(range.strip()));
            } catch (IllegalArgumentException malformed) {
                // Skip only this range: kubectl's media type for OpenAPI in protobuf has an @, which is malformed.
            }
        }
        return ranges;
    }

    @Override
    public String toString() {
        return encoding.mediaType + requestedKind.parameters();
    }
}
