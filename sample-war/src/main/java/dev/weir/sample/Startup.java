package dev.weir.sample;

import dev.weir.console.ConsoleServlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.util.UUID;

/** Makes what the resources share, keeps it in the servlet context, and mounts the console for the owner. */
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
        OwnerToken token = new OwnerToken(owner.read("token").orElseThrow());
        ServletContext context = event.getServletContext();
        context.setAttribute(TOKEN, token.text());
        context.setAttribute(TIMELINES, new Timelines());
        context.addServlet("console", new ConsoleServlet(token::isInCookieOf)).addMapping("/console");
        context.log("The token for owner.html is " + token.text());
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        if (event.getServletContext().getAttribute(TIMELINES) instanceof Timelines timelines) {
            timelines.close();
        }
    }
}
