package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;

/** A filter. */
@WebFilter("/*")
@RateLimited
public class Guard extends HttpFilter {
    private static final long serialVersionUID = 1;
}
