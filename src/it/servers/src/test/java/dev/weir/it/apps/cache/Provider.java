package dev.weir.it.apps.cache;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import javax.cache.Caching;

/** Names the default provider, of which there has to be exactly one. */
@WebServlet("/provider")
public class Provider extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print(Caching.getCachingProvider().getClass().getSimpleName());
    }
}
