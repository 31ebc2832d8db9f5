package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.http.HttpServlet;

/** A servlet that nothing registers. */
@RateLimited
public class Unmapped extends HttpServlet {
    private static final long serialVersionUID = 1;
}
