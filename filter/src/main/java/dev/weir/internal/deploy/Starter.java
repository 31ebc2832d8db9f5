package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.login.ServerEntrance;
import dev.weir.internal.microprofile.OpenApi;
import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.util.Set;

/**
 * A servlet without a path, so that a mistake stops deployment on every server. WildFly starts filters at the first
 * request, and Payara carries on without a filter that failed.
 */
final class Starter extends GenericServlet {
    private static final long serialVersionUID = 1;

    private final transient ServerEntrance entrance;

    Starter(ServerEntrance entrance) {
        this.entrance = entrance;
    }

    @Override
    public void init() {
        Deployment deployment = Deployment.of(getServletContext());
        deployment.throwHeldFailure();
        boolean hasMechanism = WebHost.HAS_CDI && CdiBeans.hasAuthenticationMechanism();
        if (deployment.isHandedOver()) {
            entrance.open(Gate.of(deployment.limiter()), hasMechanism, false);
        } else {
            Set<String> declared = deployment.webHost().findDeclaredFilters();
            // A declared filter may bring a limiter.
            declared.forEach(entrance::startFilter);
            entrance.open(deployment.mount(), hasMechanism, declared.isEmpty());
            publish(deployment.limiter());
        }
    }

    private void publish(RateLimiter limiter) {
        OpenApi.publish(getServletContext(), Gate.of(limiter));
        if (WebHost.HAS_CDI) {
            CdiBeans.publish(getServletContext().getContextPath(), limiter);
        }
    }

    @Override
    public void service(ServletRequest request, ServletResponse response) {
        throw new UnsupportedOperationException("This servlet takes no requests.");
    }
}
