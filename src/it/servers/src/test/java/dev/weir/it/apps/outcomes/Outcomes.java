package dev.weir.it.apps.outcomes;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;

/** The first segment of the path picks the rule, and the second how the request ends. */
@WebServlet(
        urlPatterns = {"/failures/*", "/status/*", "/places/*", "/bytes/*", "/page/*"},
        asyncSupported = true)
@MultipartConfig
@SuppressWarnings("serial")
public class Outcomes extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        switch (request.getPathInfo()) {
            case "/ok" -> response.setStatus(204);
            case "/unauthorized" -> response.setStatus(401);
            case "/redirect" -> response.sendRedirect("ok");
            case "/error" -> response.sendError(409);
            case "/exception" -> throw new ServletException("As intended");
            case "/exception-with-page" -> throw new SecurityException("As intended");
            case "/async-ok" -> {
                AsyncContext async = request.startAsync();
                response.setStatus(204);
                async.start(async::complete);
            }
            case "/async-dispatch" -> request.startAsync().dispatch("/page/ok");
            case "/async-timeout" -> request.startAsync().setTimeout(200);
            case "/async-exception" -> {
                if (request.getDispatcherType() == DispatcherType.ASYNC) {
                    throw new SecurityException("As intended");
                }
                request.startAsync().dispatch();
            }
            case "/endless" -> {
                response.setContentType("application/octet-stream");
                // Far more than any buffer holds, so that it lasts until the client hangs up.
                for (int i = 0; i < 100_000; i++) {
                    response.getOutputStream().write(new byte[8192]);
                }
            }
            case "/stream" -> request.getInputStream().transferTo(OutputStream.nullOutputStream());
            case "/reader" -> request.getReader().transferTo(Writer.nullWriter());
            case "/parts" -> request.getParts();
            case "/listener" -> {
                AsyncContext async = request.startAsync();
                request.getInputStream().setReadListener(new Drain(async, request.getInputStream()));
            }
            default -> throw new IllegalArgumentException(request.getPathInfo());
        }
    }

    private record Drain(AsyncContext async, ServletInputStream in) implements ReadListener {
        @Override
        public void onDataAvailable() throws IOException {
            byte[] buffer = new byte[64];
            while (in.isReady() && in.read(buffer) >= 0) {
                // Only its size matters.
            }
        }

        @Override
        public void onAllDataRead() {
            async.complete();
        }

        @Override
        public void onError(Throwable failure) {
            ((HttpServletResponse) async.getResponse()).setStatus(400);
            async.complete();
        }
    }
}
