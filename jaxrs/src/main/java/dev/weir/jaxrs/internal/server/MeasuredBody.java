package dev.weir.jaxrs.internal.server;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** A request's body that reports each read before the reader gets the bytes. */
final class MeasuredBody extends InputStream {
    private final InputStream body;
    private final LongConsumer report;

    MeasuredBody(InputStream body, LongConsumer report) {
        this.body = body;
        this.report = report;
    }

    @Override
    public int read() throws IOException {
        int next = body.read();
        if (next >= 0) {
            report.accept(1);
        }
        return next;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = body.read(into, offset, length);
        if (count > 0) {
            report.accept(count);
        }
        return count;
    }

    @Override
    public int available() throws IOException {
        return body.available();
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
