package dev.weir.internal.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.RateLimitException;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reports a body of unknown length to the visit as the application reads it. */
final class MeasuredBody {
    private final Exchange exchange;
    private @Nullable Counted stream;
    private @Nullable BufferedReader reader;
    private boolean parsed;
    private @Nullable RateLimitException outgrown;

    MeasuredBody(Exchange exchange) {
        this.exchange = exchange;
    }

    @SuppressWarnings("ReferenceEquality") // A filter may hand out a new stream each time.
    ServletInputStream stream(HttpServletRequest request) throws IOException {
        if (reader != null) {
            throw new IllegalStateException("getReader() has already been called for this request");
        }
        ServletInputStream in = request.getInputStream();
        if (in instanceof Counted) {
            return in;
        }
        if (stream == null || stream.in != in) {
            stream = new Counted(in, request);
        }
        return stream;
    }

    /** The container's reader would hide how many bytes its characters took. */
    BufferedReader reader(HttpServletRequest request) throws IOException {
        if (reader == null) {
            if (stream != null) {
                throw new IllegalStateException("getInputStream() has already been called for this request");
            }
            String charset = Objects.requireNonNullElse(request.getCharacterEncoding(), "ISO-8859-1");
            reader = new BufferedReader(new InputStreamReader(new Counted(request.getInputStream(), request), charset));
        }
        return reader;
    }

    /** The container reads a form by itself, and all at once. Its size is then known only from what was in it. */
    void parsedBy(HttpServletRequest request) {
        requireWithinQuota();
        if (parsed || stream != null || reader != null) {
            return;
        }
        parsed = true;
        String type = Objects.requireNonNullElse(request.getContentType(), "").toLowerCase(Locale.ROOT);
        if (type.startsWith("application/x-www-form-urlencoded")) {
            count(sizeOfForm(request));
        } else if (type.startsWith("multipart/")) {
            count(sizeOfParts(request));
        }
    }

    private static long sizeOfForm(HttpServletRequest request) {
        long size = 0;
        for (Map.Entry<String, String[]> parameter : request.getParameterMap().entrySet()) {
            for (String value : parameter.getValue()) {
                size += (parameter.getKey() + "=" + value + "&").getBytes(UTF_8).length;
            }
        }
        String query = request.getQueryString();
        return size - 1 - (query == null ? 0 : query.length() + 1);
    }

    private static long sizeOfParts(HttpServletRequest request) {
        try {
            long size = 0;
            for (Part part : request.getParts()) {
                size += part.getSize();
                for (String header : part.getHeaderNames()) {
                    size += header.length()
                            + String.join("", part.getHeaders(header)).length();
                }
            }
            return size;
        } catch (IOException | ServletException | RuntimeException notParsed) {
            // The servlet takes no parts, so the body is still there to be measured as a stream.
            return 0;
        }
    }

    private void requireWithinQuota() {
        if (outgrown != null) {
            throw outgrown;
        }
    }

    private void count(long bytes) {
        if (bytes <= 0 || !exchange.visit().measuresBody()) {
            return;
        }
        try {
            exchange.visit().bodyRead(bytes);
        } catch (RateLimitException refusal) {
            outgrown = refusal;
            try {
                exchange.cutOff(refusal.decision());
            } catch (IOException hungUp) {
                exchange.endAsObserved();
            }
            throw refusal;
        }
    }

    private final class Counted extends ServletInputStream {
        private final ServletInputStream in;
        private final HttpServletRequest request;

        Counted(ServletInputStream in, HttpServletRequest request) {
            this.in = in;
            this.request = request;
        }

        @Override
        public int read() throws IOException {
            requireWithinQuota();
            int octet = in.read();
            count(octet < 0 ? 0 : 1);
            return octet;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            requireWithinQuota();
            int read = in.read(buffer, offset, length);
            count(read);
            return read;
        }

        @Override
        public int available() throws IOException {
            return in.available();
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        @Override
        public boolean isFinished() {
            return in.isFinished();
        }

        @Override
        public boolean isReady() {
            return in.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            in.setReadListener(new Relay(Objects.requireNonNull(listener), request));
        }
    }

    /** Tells the application of a cut-off as of any error, and keeps it from the container, which would abort. */
    private final class Relay implements ReadListener {
        private final ReadListener listener;
        private final HttpServletRequest request;
        private boolean over;

        Relay(ReadListener listener, HttpServletRequest request) {
            this.listener = listener;
            this.request = request;
        }

        @Override
        public void onDataAvailable() throws IOException {
            if (over) {
                return;
            }
            try {
                listener.onDataAvailable();
            } catch (IOException | RuntimeException e) {
                if (!exchange.isCutOff()) {
                    throw e;
                }
                listener.onError(e);
            }
            over = exchange.isCutOff();
            if (over && !exchange.isCompleting()) {
                request.getAsyncContext().complete();
            }
        }

        @Override
        public void onAllDataRead() throws IOException {
            if (!over) {
                listener.onAllDataRead();
            }
        }

        @Override
        public void onError(Throwable failure) {
            if (!over) {
                listener.onError(failure);
            }
        }
    }
}
