package dev.weir.internal.servlet;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Tells the exchange of whatever bears on the quota fields, or on the end of the response. */
final class WatchedResponse extends HttpServletResponseWrapper {
    private final Exchange exchange;
    private @Nullable WatchedOutput output;

    WatchedResponse(HttpServletResponse response, Exchange exchange) {
        super(response);
        this.exchange = exchange;
    }

    /** Whether the response reports to that exchange already. */
    @SuppressWarnings("ReferenceEquality")
    static boolean isIn(ServletResponse response, Exchange exchange) {
        for (ServletResponse at = response; at instanceof ServletResponseWrapper wrapper; at = wrapper.getResponse()) {
            if (at instanceof WatchedResponse watched && watched.exchange == exchange) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void setStatus(int status) {
        if (exchange.isCutOff()) {
            return;
        }
        int before = getStatus();
        super.setStatus(status);
        followStatus(before, getStatus());
    }

    @Override
    public void sendError(int status) throws IOException {
        if (beforeError(status)) {
            super.sendError(status);
        }
    }

    @Override
    public void sendError(int status, String message) throws IOException {
        if (beforeError(status)) {
            super.sendError(status, message);
        }
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        if (beforeRedirect(SC_FOUND)) {
            super.sendRedirect(location);
        }
    }

    /** This and the next two override methods of Servlet 6.1, which its wrapper would pass straight on. */
    public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
        if (!beforeRedirect(status)) {
            return;
        }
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
    public void setHeader(String name, @Nullable String value) {
        if (exchange.fields().owns(name)) {
            exchange.fields().set(name, value);
        } else {
            noteIfLength(name, value);
            super.setHeader(name, value);
        }
    }

    @Override
    public void addHeader(String name, @Nullable String value) {
        if (exchange.fields().owns(name)) {
            exchange.fields().add(name, value);
        } else {
            noteIfLength(name, value);
            super.addHeader(name, value);
        }
    }

    @Override
    public void setIntHeader(String name, int value) {
        setHeader(name, Integer.toString(value));
    }

    @Override
    public void addIntHeader(String name, int value) {
        addHeader(name, Integer.toString(value));
    }

    @Override
    public void setContentLength(int length) {
        noteLength(length);
        super.setContentLength(length);
    }

    @Override
    public void setContentLengthLong(long length) {
        noteLength(length);
        super.setContentLengthLong(length);
    }

    @Override
    public void reset() {
        if (!exchange.isCutOff()) {
            super.reset();
            output = null;
            exchange.fields().writeIfLost();
        }
    }

    @Override
    public void resetBuffer() {
        if (!exchange.isCutOff()) {
            super.resetBuffer();
            if (output != null) {
                output.discarded();
            }
        }
    }

    @Override
    public void flushBuffer() throws IOException {
        if (!exchange.isCutOff()) {
            if (watchesOutput()) {
                output().flushing();
            }
            super.flushBuffer();
        }
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        return watchesOutput() ? output().stream() : super.getOutputStream();
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        if (Containers.isUndertowEndingForward(getResponse())) {
            exchange.responseEnding();
            if (Containers.closeUndertows(getResponse())) {
                return new PrintWriter(Writer.nullWriter());
            }
        }
        return watchesOutput() ? output().writer() : super.getWriter();
    }

    private boolean beforeError(int status) {
        if (exchange.isCutOff()) {
            return false;
        }
        if (!isCommitted()) {
            followStatus(getStatus(), status);
            exchange.sentError(status);
        }
        return true;
    }

    private boolean beforeRedirect(int status) {
        if (exchange.isCutOff()) {
            return false;
        }
        if (!isCommitted()) {
            followStatus(getStatus(), status);
            exchange.responseEnding();
        }
        return true;
    }

    private void followStatus(int before, int after) {
        if ((before / 100 == 3) != (after / 100 == 3)) {
            exchange.fields().write(after);
        }
    }

    private void noteIfLength(@Nullable String name, @Nullable String value) {
        if ("Content-Length".equalsIgnoreCase(name) && watchesOutput()) {
            noteLength(value != null && value.matches("\\d{1,18}") ? Long.parseLong(value) : -1);
        }
    }

    private void noteLength(long length) {
        if (watchesOutput()) {
            output().declared(length);
        }
    }

    /** Most rules have no need to, and the application then writes straight to the container's stream. */
    private boolean watchesOutput() {
        return output != null
                || exchange.isCutOff()
                || exchange.endsWithResponse()
                || exchange.visit().measuresBody();
    }

    private WatchedOutput output() {
        if (output == null) {
            output = new WatchedOutput(this, exchange);
        }
        return output;
    }
}
