package dev.weir.it.cluster.server;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Answers 200, or 401 to the query {@code fail}. For {@code hold=MILLIS} it takes that long, and answers with when it
 * began and ended by the machine's monotonic clock.
 */
@SuppressWarnings("serial")
final class Application extends HttpServlet {
    /** How many requests are being held now. */
    static final AtomicInteger HELD = new AtomicInteger();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setStatus("fail".equals(request.getQueryString()) ? 401 : 200);
        String hold = request.getParameter("hold");
        if (hold == null) {
            return;
        }
        long began = System.nanoTime();
        HELD.incrementAndGet();
        try {
            Thread.sleep(Long.parseLong(hold));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ServletException(e);
        } finally {
            HELD.decrementAndGet();
        }
        response.getWriter().print(began + " " + System.nanoTime());
    }
}
