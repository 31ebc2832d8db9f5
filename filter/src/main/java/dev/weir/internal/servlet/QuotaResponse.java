package dev.weir.internal.servlet;

import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Visit;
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
final class QuotaResponse extends HttpServletResponseWrapper implements Carrier {
    private final HttpServletResponse bare;
    private final Request request;
    private final Visit visit;
    private final List<String> exposed = new ArrayList<>();
    private List<Header> written = List.of();
    private boolean bodyBegun;
    private volatile boolean async;

    QuotaResponse(HttpServletResponse response, Request request, Visit visit) {
        super(response);
        this.bare = response;
        this.request = request;
        this.visit = visit;
        exposed.addAll(getHeaders("Access-Control-Expose-Headers"));
        begin();
        visit.carriedBy(this);
    }

    @Override
    public Request request() {
        return request;
    }

    @Override
    public boolean followsResponse() {
        return true;
    }

    @Override
    public void fieldsChanged() {
        writeFields(getStatus());
    }

    @Override
    public java.util.Collection<String> lines(String name) {
        return merges(name) ? exposed : name.startsWith("Access") || name.equals("Vary") ? getHeaders(name) : List.of();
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
        if (merges(name)) {
            exposed.clear();
            addHeader(name, value);
        } else {
            super.setHeader(name, value);
        }
    }

    @Override
    public void addHeader(String name, @Nullable String value) {
        if (value != null && merges(name)) {
            exposed.add(value);
            writeFields(getStatus());
        } else {
            super.addHeader(name, value);
        }
    }

    @Override
    public void reset() {
        super.reset();
        exposed.clear();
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
    }

    private boolean merges(@Nullable String name) {
        return name != null && visit.isField(name);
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
        List<Header> fields = visit.fields(status, this);
        if (fields.size() < written.size()) {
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
