package dev.weir.internal.deploy;

import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;

/**
 * A servlet without a path, so that a mistake stops deployment on every server. WildFly starts filters at the first
 * request, and Payara carries on without a filter that failed.
 */
final class Starter extends GenericServlet {
    private static final long serialVersionUID = 1;

    @Override
    public void init() {
        Deployment.of(getServletContext()).start();
    }

    @Override
    public void service(ServletRequest request, ServletResponse response) {
        throw new UnsupportedOperationException("This servlet takes no requests.");
    }
}
