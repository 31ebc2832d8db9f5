package dev.weir.it.apps.contract;

import dev.weir.RateLimitFilter;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;

/** Serves each path that no other servlet does. */
@WebServlet("/contract/*")
public class ContractServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getRequestURI().endsWith("/settle")) {
            RateLimitFilter.settle(request, Long.parseLong(request.getParameter("units")));
        } else if (request.getRequestURI().endsWith("/code")) {
            RateLimitFilter.limiter(getServletContext())
                    .check("contract-code", request.getHeader("X-Client"))
                    .orThrow();
        }
        response.getWriter().print("ok");
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getRequestURI().endsWith("/login")) {
            response.setStatus(Integer.parseInt(request.getParameter("status")));
        }
        request.getInputStream().transferTo(OutputStream.nullOutputStream());
        response.getWriter().print("ok");
    }
}
