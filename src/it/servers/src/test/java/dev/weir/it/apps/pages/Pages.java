package dev.weir.it.apps.pages;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** What the filter guards. */
@WebServlet(
        urlPatterns = {"/f/*", "/page/*", "/later"},
        asyncSupported = true)
public class Pages extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getServletPath().equals("/later")) {
            request.startAsync().dispatch("/page/one");
        } else if (request.getParameter("redirect") != null) {
            redirect(response);
        } else {
            response.getWriter().print("ok");
        }
    }

    /** Chooses the status where the server has Servlet 6.1. */
    private static void redirect(HttpServletResponse response) throws IOException {
        try {
            HttpServletResponse.class
                    .getMethod("sendRedirect", String.class, int.class)
                    .invoke(response, "one", HttpServletResponse.SC_FOUND);
        } catch (NoSuchMethodException servlet60) {
            response.sendRedirect("one");
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }
}
