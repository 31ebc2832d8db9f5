package dev.weir.bench.peer;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.eclipse.jetty.ee10.servlets.DoSFilter;

/** Jetty's DoSFilter, counting the forwarded address as the other filters do. */
public final class ProxiedDosFilter extends DoSFilter {
    /** Refuses at once, and keeps a client for the whole run. Its only window is one second. */
    public static final Map<String, String> PARAMETERS =
            Map.of("maxRequestsPerSec", "100", "delayMs", "-1", "maxIdleTrackerMs", "600000");

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String address = Bucket4jFilter.clientAddress(request);
        var forwarded = new HttpServletRequestWrapper(request) {
            @Override
            public String getRemoteAddr() {
                return address;
            }
        };
        super.doFilter(forwarded, response, chain);
    }
}
