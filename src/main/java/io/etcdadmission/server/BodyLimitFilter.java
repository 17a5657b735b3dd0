package io.etcdadmission.server;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Bounds the size of a body and the memory of all bodies in flight. Receiving and decoding have separate budgets, so
 * that a slow upload holds only its own bytes and never the much larger allowance for its decoded form.
 */
@Component
@Order(FilterOrder.BODY_LIMIT)
final class BodyLimitFilter extends OncePerRequestFilter {
    /** Reserves the memory to decode a given number of bytes of JSON. */
    interface Decoding {
        MemoryBudget.Share shareFor(long length, long deadline) throws MemoryBudget.Exhausted;
    }

    // Ordinary reviews are under 10 KB. The connection limit already bounds bodies this small, so they never queue
    // behind large ones.
    private static final int UNMETERED_BYTES = 64 * 1024;
    private static final int PIECE_BYTES = 32 * 1024;
    // The heap needed per byte of the densest JSON (a list of empty objects), held as both a tree and a model.
    private static final int DECODED_BYTES_PER_BYTE = 96;
    // More at once would outgrow the young generation, and garbage collection would cost as much as judging them.
    private static final int LARGE_REVIEWS_AT_ONCE = 2;

    private final BodyLimits limits;
    private final UploadBudget receiving;
    private final MemoryBudget decoding;
    private final MemoryBudget guests;
    private final MemoryBudget largeReviews = new MemoryBudget(LARGE_REVIEWS_AT_ONCE * UNMETERED_BYTES);
    private final long largestDecodingShare;

    BodyLimitFilter(BodyLimits limits) {
        this.limits = limits;
        receiving = new UploadBudget(limits.heapBytes() / 20);
        long decodingBytes = limits.heapBytes() / 2;
        decoding = new MemoryBudget(decodingBytes);
        // The cap lets even the largest body be decoded, and leaves room for ordinary reviews beside it.
        largestDecodingShare = decodingBytes * 3 / 4;
        guests = new MemoryBudget(largestDecodingShare);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        filter(request, response, chain, this::shareFor);
    }

    void filter(HttpServletRequest request, HttpServletResponse response, FilterChain chain, Decoding memory)
            throws IOException, ServletException {
        try {
            receive(request, response, chain, memory);
        } catch (MemoryBudget.Exhausted e) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
            response.sendError(
                    HttpStatus.TOO_MANY_REQUESTS.value(), "too many large requests are in flight; try again");
        }
    }

    @SuppressWarnings("try") // a share is only held, never referred to
    private void receive(HttpServletRequest request, HttpServletResponse response, FilterChain chain, Decoding memory)
            throws IOException, ServletException, MemoryBudget.Exhausted {
        long declared = request.getContentLengthLong();
        if (declared > limits.maxBodyBytes()) {
            refuseAsTooLarge(response);
            return;
        }
        long largest = declared < 0 ? limits.maxBodyBytes() : declared;
        InputStream in = request.getInputStream();
        List<byte[]> pieces = new ArrayList<>();
        long length = 0;
        long patience = limits.maxWait().toNanos();
        try (UploadBudget.Upload upload = receiving.open()) {
            while (length < largest) {
                int wanted = (int) Math.min(largest - length, PIECE_BYTES);
                if (length >= UNMETERED_BYTES) {
                    long waitStart = System.nanoTime();
                    upload.grow(wanted, waitStart + patience);
                    patience -= System.nanoTime() - waitStart;
                }
                byte[] piece = new byte[wanted];
                int count = in.readNBytes(piece, 0, wanted);
                if (count == 0) {
                    break;
                }
                pieces.add(count == wanted ? piece : Arrays.copyOf(piece, count));
                length += count;
            }
            if (declared < 0 && in.read() >= 0) {
                refuseAsTooLarge(response);
                return;
            }
            try (MemoryBudget.Share decoded = memory.shareFor(length, System.nanoTime() + patience)) {
                chain.doFilter(new BufferedRequest(request, pieces), response);
            }
        }
    }

    private MemoryBudget.Share shareFor(long length, long deadline) throws MemoryBudget.Exhausted {
        // A large review waits for its turn first, so that it holds no memory that a small one could use meanwhile.
        return length > UNMETERED_BYTES
                ? decoding.takeBeside(largeReviews.take(UNMETERED_BYTES, deadline), decodedBytes(length), deadline)
                : decoding.take(decodedBytes(length), deadline);
    }

    /** Reserves memory for a guest API. All guests together get no more than one body may, leaving room for reviews. */
    MemoryBudget.Share guestShareFor(long length, long deadline) throws MemoryBudget.Exhausted {
        long bytes = decodedBytes(length);
        return decoding.takeBeside(guests.take(bytes, deadline), bytes, deadline);
    }

    private long decodedBytes(long length) {
        return Math.min(length * DECODED_BYTES_PER_BYTE, largestDecodingShare);
    }

    /** Whether a request is waiting for memory that others hold. */
    boolean isShortOfMemory() {
        return receiving.isAwaited() || decoding.isAwaited() || guests.isAwaited() || largeReviews.isAwaited();
    }

    private void refuseAsTooLarge(HttpServletResponse response) throws IOException {
        response.sendError(
                HttpStatus.CONTENT_TOO_LARGE.value(),
                "the body is larger than " + limits.maxBodyBytes() / (1024 * 1024) + " MiB; send a smaller object");
    }
}
