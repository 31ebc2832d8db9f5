package dev.weir.sample;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.util.UUID;

/** Makes what the resources share, and keeps it in the servlet context. */
@WebListener
public final class Startup implements ServletContextListener {
    /** The attribute with the owner's token, which is the same on every node. */
    public static final String TOKEN = "sample.token";

    /** The attribute with the {@link Timelines}. */
    public static final String TIMELINES = "sample.timelines";

    @Override
    public void contextInitialized(ServletContextEvent event) {
        DataDirectory owner = new DataDirectory("owner");
        if (owner.read("token").isEmpty()) {
            owner.write("token", UUID.randomUUID().toString());
        }
        String token = owner.read("token").orElseThrow();
        ServletContext context = event.getServletContext();
        context.setAttribute(TOKEN, token);
        context.setAttribute(TIMELINES, new Timelines());
        context.log("The token for owner.html is " + token);
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        if (event.getServletContext().getAttribute(TIMELINES) instanceof Timelines timelines) {
            timelines.close();
        }
    }
}
