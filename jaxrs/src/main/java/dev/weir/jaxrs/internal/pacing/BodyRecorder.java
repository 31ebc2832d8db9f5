package dev.weir.jaxrs.internal.pacing;

import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Keeps the bytes of a small request body as they were sent, and sends those very bytes when a call is repeated. */
public final class BodyRecorder implements WriterInterceptor {
    /** The request property that holds the {@link Recording}. */
    static final String BODY = "dev.weir.pacing.body";

    private static final int MAX_BYTES = 64 * 1024;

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
