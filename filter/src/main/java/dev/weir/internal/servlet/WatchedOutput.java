package dev.weir.internal.servlet;

import static jakarta.servlet.http.HttpServletResponse.SC_NOT_MODIFIED;
import static jakarta.servlet.http.HttpServletResponse.SC_NO_CONTENT;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A response's body. It tells the exchange just before the last byte goes out, so that the client's next request finds
 * its place free, and it drops what the application writes after a refusal has been sent.
 */
@SuppressWarnings("ReferenceEquality") // Wrappers stand for the very objects that they wrap.
final class WatchedOutput {
    private final WatchedResponse response;
    private final Exchange exchange;
    private @Nullable Bytes bytes;
    private @Nullable Text text;
    private long length = -1;

    /** A character counts as one byte, so this is never too high. */
    private long written;

    WatchedOutput(WatchedResponse response, Exchange exchange) {
        this.response = response;
        this.exchange = exchange;
    }

    ServletOutputStream stream() throws IOException {
        ServletOutputStream out = response.getResponse().getOutputStream();
        if (bytes == null || bytes.out != out) {
            bytes = new Bytes(out);
        }
        return bytes;
    }

    PrintWriter writer() throws IOException {
        if (exchange.isCutOff()) {
            return new PrintWriter(Writer.nullWriter());
        }
        PrintWriter out = response.getResponse().getWriter();
        if (text == null || text.target != out) {
            text = new Text(out);
        }
        return text;
    }

    void declared(long contentLength) {
        length = contentLength;
        if (length > 0 && written >= length) {
            exchange.responseEnding();
        }
    }

    void discarded() {
        written = 0;
    }

    /** A response that has no body is complete once its head is sent. */
    void flushing() {
        if (length == 0
                || response.getStatus() == SC_NO_CONTENT
                || response.getStatus() == SC_NOT_MODIFIED
                || exchange.request().method().equals("HEAD")) {
            exchange.responseEnding();
        }
    }

    /** Counts that many more, and tells whether the last one is among them. */
    private boolean finishes(int count) {
        written += count;
        return count > 0 && written == length;
    }

    private final class Bytes extends ServletOutputStream {
        private final ServletOutputStream out;
        private boolean nonBlocking;

        Bytes(ServletOutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int octet) throws IOException {
            if (!exchange.isCutOff()) {
                if (finishes(1)) {
                    exchange.responseEnding();
                }
                out.write(octet);
            }
        }

        /** One write can take as long as the client likes, so the place is held for all but its last byte. */
        @Override
        public void write(byte[] octets, int offset, int count) throws IOException {
            if (exchange.isCutOff()) {
                return;
            }
            if (finishes(count) && !nonBlocking) {
                out.write(octets, offset, count - 1);
                exchange.responseEnding();
                out.write(octets, offset + count - 1, 1);
            } else {
                out.write(octets, offset, count);
            }
        }

        /** Containers differ in how they encode this. */
        @Override
        public void print(@Nullable String string) throws IOException {
            if (!exchange.isCutOff()) {
                written += Objects.toString(string).length();
                out.print(string);
            }
        }

        @Override
        public void flush() throws IOException {
            if (!exchange.isCutOff()) {
                flushing();
                out.flush();
            }
        }

        @Override
        public void close() throws IOException {
            if (!exchange.isCutOff()) {
                exchange.responseEnding();
                out.close();
            }
        }

        @Override
        public boolean isReady() {
            return out.isReady();
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            nonBlocking = true;
            out.setWriteListener(listener);
        }
    }

    private final class Text extends PrintWriter {
        private final PrintWriter target;

        Text(PrintWriter target) {
            super(target);
            this.target = target;
        }

        @Override
        public void write(int character) {
            write(String.valueOf((char) character));
        }

        @Override
        public void write(char[] characters, int offset, int count) {
            write(new String(characters, offset, count));
        }

        @Override
        public void write(String string, int offset, int count) {
            if (exchange.isCutOff()) {
                return;
            }
            if (finishes(count)) {
                target.write(string, offset, count - 1);
                exchange.responseEnding();
                target.write(string, offset + count - 1, 1);
            } else {
                target.write(string, offset, count);
            }
        }

        /** Undertow ends a line with two characters on any system. */
        @Override
        public void println() {
            if (!exchange.isCutOff()) {
                if (finishes(1)) {
                    exchange.responseEnding();
                }
                target.println();
            }
        }

        /** Jetty formats in the response's locale. */
        @Override
        @SuppressWarnings("AnnotateFormatMethod")
        public PrintWriter format(String format, Object... arguments) {
            if (!exchange.isCutOff()) {
                target.format(format, arguments);
            }
            return this;
        }

        @Override
        public void flush() {
            if (!exchange.isCutOff()) {
                flushing();
                target.flush();
            }
        }

        @Override
        public void close() {
            if (!exchange.isCutOff()) {
                exchange.responseEnding();
                target.close();
            }
        }
    }
}
