package dev.weir.internal.servlet;

import dev.weir.internal.engine.Engine;
import dev.weir.internal.engine.Visit;
import dev.weir.internal.reply.Cors;
import dev.weir.internal.reply.Header;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The response to a counted request. The fields are set at once, since a response can be committed at any time, and are
 * corrected as the application redirects, resets, or exposes headers of its own.
 */
final class QuotaResponse extends HttpServletResponseWrapper {
    private final HttpServletResponse bare;
    private final Engine engine;
    private final Visit visit;
    private final Cors cors;
    private List<Header> written = List.of();
    private boolean bodyBegun;
    private volatile boolean async;

    QuotaResponse(HttpServletResponse response, Engine engine, Visit visit) {
        super(response);
        this.bare = response;
        this.engine = engine;
        this.visit = visit;
        this.cors = engine.cors();
        begin();
        visit.writeFieldsWith(() -> writeFields(getStatus()));
    }

    /** The one way to drop a header, or a writer, that every Servlet 6.0 container has. */
    static void resetKeeping(HttpServletResponse response, Predicate<String> kept) {
        int status = response.getStatus();
        String contentType = kept.test("Content-Type") ? response.getContentType() : null;
        Map<String, List<String>> headers = new LinkedHashMap<>();
        response.getHeaderNames().stream()
                .filter(kept)
                .forEach(name -> headers.put(name, List.copyOf(response.getHeaders(name))));
        response.reset();
        response.setStatus(status);
        response.setContentType(contentType);
        headers.forEach((name, values) -> {
            values.stream().limit(1).forEach(value -> response.setHeader(name, value));
            values.stream().skip(1).forEach(value -> response.addHeader(name, value));
        });
    }

    boolean isAsync() {
        return async;
    }

    void wentAsync() {
        async = true;
    }

    @Override
    public void setStatus(int status) {
        int before = getStatus();
        super.setStatus(status);
        if (before / 100 == 3 || status / 100 == 3) {
            writeFields(status);
        }
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        discardFor(SC_FOUND);
        super.sendRedirect(location);
    }

    /** This and the next two override methods of Servlet 6.1, which its wrapper would pass straight on. */
    public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
        bodyBegun &= !clearBuffer;
        writeFields(status);
        try {
            HttpServletResponse.class
                    .getMethod("sendRedirect", String.class, int.class, boolean.class)
                    .invoke(getResponse(), location, status, clearBuffer);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw e.getCause() instanceof IOException thrown ? thrown : new IOException(e);
        }
    }

    public void sendRedirect(String location, int status) throws IOException {
        sendRedirect(location, status, true);
    }

    public void sendRedirect(String location, boolean clearBuffer) throws IOException {
        sendRedirect(location, SC_FOUND, clearBuffer);
    }

    @Override
    public void sendError(int status) throws IOException {
        discardFor(status);
        super.sendError(status);
    }

    @Override
    public void sendError(int status, String message) throws IOException {
        discardFor(status);
        super.sendError(status, message);
    }

    @Override
    public void setHeader(String name, @Nullable String value) {
        super.setHeader(name, merges(name) ? cors.exposed(value == null ? List.of() : List.of(value)) : value);
    }

    @Override
    public void addHeader(String name, @Nullable String value) {
        if (value != null && merges(name)) {
            List<String> lines = new ArrayList<>(getHeaders(name));
            lines.add(value);
            super.setHeader(name, cors.exposed(lines));
        } else {
            super.addHeader(name, value);
        }
    }

    @Override
    public void reset() {
        super.reset();
        bodyBegun = false;
        written = List.of();
        begin();
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        bodyBegun = true;
        return super.getOutputStream();
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        bodyBegun = true;
        return super.getWriter();
    }

    private void begin() {
        writeFields(getStatus());
        if (!cors.isOff()) {
            bare.setHeader(
                    Cors.EXPOSE, cors.exposed(containsHeader(Cors.EXPOSE) ? getHeaders(Cors.EXPOSE) : List.of()));
        }
    }

    private boolean merges(@Nullable String name) {
        return Cors.EXPOSE.equalsIgnoreCase(name) && !cors.isOff();
    }

    /** The container is about to drop the body, so dropping it first loses nothing. */
    private void discardFor(int status) {
        bodyBegun = false;
        writeFields(status);
    }

    private void writeFields(int status) {
        if (isCommitted()) {
            return;
        }
        List<Header> fields = engine.fields(visit, status);
        if (fields.isEmpty() && !written.isEmpty()) {
            removeFields();
        }
        for (Header field : fields) {
            bare.setHeader(field.name(), field.value());
        }
        written = fields;
    }

    /** Before Servlet 6.1 a container may ignore a null value. */
    private void removeFields() {
        written.forEach(field -> bare.setHeader(field.name(), null));
        if (!containsHeader(written.get(0).name())) {
            return;
        }
        if (bodyBegun && !visit.isRefused()) {
            // An empty structured field means the same as none, and the body stays.
            written.forEach(field -> bare.setHeader(field.name(), ""));
        } else {
            resetKeeping(
                    bare,
                    name -> written.stream().noneMatch(field -> field.name().equalsIgnoreCase(name)));
        }
    }
}
