package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** A servlet with the annotation on a private method. */
@WebServlet("/hidden")
public class Hidden extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        search(request.getParameter("q"));
    }

    @RateLimited
    private void search(String words) {
        log(words);
    }
}
