package dev.weir.internal.spring;

import dev.weir.internal.servlet.Arrival;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;

/**
 * Notes a request as it was before Spring's {@code ForwardedHeaderFilter}, which takes the leftmost entry for the peer
 * and hides the headers. Boot gives that filter the first place, so this one looks beneath its wrapper.
 */
final class ArrivalFilter implements Filter {
    private static final List<String> HEADERS = List.of("X-Forwarded-For", "Forwarded");

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        ServletRequest bare = request;
        while (bare instanceof ServletRequestWrapper wrapper) {
            bare = wrapper.getRequest();
        }
        if (bare instanceof HttpServletRequest http) {
            Arrival.note(http, HEADERS);
        }
        chain.doFilter(request, response);
    }
}
