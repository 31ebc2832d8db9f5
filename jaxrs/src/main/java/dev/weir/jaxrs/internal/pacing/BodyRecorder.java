package dev.weir.jaxrs.internal.pacing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;

/** Measures a request body. It keeps a small one as it was sent, and sends those very bytes when a call is repeated. */
public final class BodyRecorder implements WriterInterceptor {
    /** The request property that holds the {@link Recording}. */
    static final String BODY = "dev.weir.pacing.body";

    private static final int MAX_BYTES = 64 * 1024;

    /** The size of a body that has yet to be written, where it can be told. */
    static OptionalLong expectedBytes(ClientRequestContext request) {
        Object entity = request.getEntity();
        if (entity == null) {
            return OptionalLong.of(0);
        } else if (entity instanceof byte[] bytes) {
            return OptionalLong.of(bytes.length);
        } else if (entity instanceof String text) {
            return OptionalLong.of(text.getBytes(UTF_8).length);
        } else if (entity instanceof File file) {
            return OptionalLong.of(file.length());
        }
        return StructuredList.count(String.valueOf(request.getHeaderString(HttpHeaders.CONTENT_LENGTH)));
    }

    @Override
    public void aroundWriteTo(WriterInterceptorContext context) throws IOException {
        if (context.getProperty(Replay.PROPERTY) instanceof Replay replay) {
            context.getOutputStream().write(replay.body());
            return;
        }
        Recording recording = new Recording(context.getOutputStream());
        context.setOutputStream(recording);
        context.setProperty(BODY, recording);
        context.proceed();
    }

    /** A stream that keeps a copy. An encoder may write its last bytes as late as when it is closed. */
    static final class Recording extends FilterOutputStream {
        private final ByteArrayOutputStream copy = new ByteArrayOutputStream();
        private long length;

        private Recording(OutputStream out) {
            super(out);
        }

        long length() {
            return length;
        }

        boolean isWhole() {
            return length <= MAX_BYTES;
        }

        byte[] bytes() {
            return copy.toByteArray();
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            length += count;
            if (isWhole()) {
                copy.write(bytes, offset, count);
            }
            out.write(bytes, offset, count);
        }
    }
}
