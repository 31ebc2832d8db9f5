package dev.weir.jaxrs.internal.server;

import java.io.IOException;
import java.io.OutputStream;

/** A response's body that tells when it is over: just before its end goes out, or when the client has gone. */
final class ClosingOutput extends OutputStream {
    private final OutputStream body;
    private final Runnable over;

    private interface Write {
        void run() throws IOException;
    }

    ClosingOutput(OutputStream body, Runnable over) {
        this.body = body;
        this.over = over;
    }

    @Override
    public void write(int next) throws IOException {
        attempt(() -> body.write(next));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        attempt(() -> body.write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
        attempt(body::flush);
    }

    @Override
    public void close() throws IOException {
        try (body) {
            over.run();
        }
    }

    private void attempt(Write write) throws IOException {
        try {
            write.run();
        } catch (IOException e) {
            over.run();
            throw e;
        }
    }
}
