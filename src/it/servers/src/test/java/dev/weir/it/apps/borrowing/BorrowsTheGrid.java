package dev.weir.it.apps.borrowing;

import com.hazelcast.core.HazelcastInstance;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Builds a limiter on the grid from JNDI. */
@WebListener
public class BorrowsTheGrid implements ServletContextListener {
    @Override
    @SuppressWarnings("BanJNDI") // The name is a constant, and the way in which applications get the grid.
    public void contextInitialized(ServletContextEvent event) {
        try {
            HazelcastInstance grid = InitialContext.doLookup("payara/Hazelcast");
            RateLimitFilter.use(
                    event.getServletContext(),
                    RateLimiter.builder().hazelcast(grid).build());
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }
}
