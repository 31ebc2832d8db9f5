package dev.weir.it.apps.members;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Greets whoever the server has let in. */
@WebServlet({"/members/*", "/login-page", "/failed-page"})
public class Members extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if ("/pin".equals(request.getPathInfo())) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        }
        response.setContentType("text/html");
        response.getWriter()
                .print(request.getPathInfo() == null ? request.getServletPath() : "hello " + request.getRemoteUser());
    }
}
