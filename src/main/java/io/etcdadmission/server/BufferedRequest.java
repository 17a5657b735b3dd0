package io.etcdadmission.server;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;

/** A request whose body has been read already. */
final class BufferedRequest extends HttpServletRequestWrapper {
    private final ServletInputStream stream;

    BufferedRequest(HttpServletRequest request, List<byte[]> pieces) {
        super(request);
        stream = new Body(pieces);
    }

    @Override
    public ServletInputStream getInputStream() {
        return stream;
    }

    private static final class Body extends ServletInputStream {
        private final InputStream bytes;
        private long unread;

        Body(List<byte[]> pieces) {
            bytes = new SequenceInputStream(Collections.enumeration(
                    pieces.stream().map(ByteArrayInputStream::new).toList()));
            unread = pieces.stream().mapToLong(piece -> piece.length).sum();
        }

        @Override
        public int read() throws IOException {
            int next = bytes.read();
            unread -= next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = bytes.read(target, offset, length);
            unread -= Math.max(count, 0);
            return count;
        }

        @Override
        public boolean isFinished() {
            return unread == 0;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setReadListener(ReadListener listener) {
            throw new IllegalStateException("the body has been read already");
        }
    }
}
