package dev.weir.jaxrs.internal.servlets;

import static java.util.Objects.requireNonNull;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.deploy.Deployment;
import dev.weir.internal.servlet.ServletView;
import dev.weir.jaxrs.internal.server.Platform;
import dev.weir.jaxrs.internal.server.RestView;
import dev.weir.jaxrs.internal.server.StandalonePlatform;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.FeatureContext;
import org.jspecify.annotations.Nullable;

/** A web application. Jersey leaves the fields null where the Servlet API is on the class path but no container runs. */
public final class ServletPlatform extends Platform {
    /** The request attribute that holds the stage which a filter has not applied. */
    static final String STAGE_LEFT = ServletPlatform.class.getName();

    @Context
    private @Nullable ServletContext context;

    @Context
    private @Nullable ServletConfig servlet;

    @Context
    private @Nullable HttpServletRequest currentRequest;

    @Context
    private @Nullable HttpServletResponse currentResponse;

    private volatile @Nullable Standing standing;

    /** Known at the first request, since some servers start their filters after Jakarta REST. */
    private enum Standing {
        BEHIND_A_FILTER,
        ALONE,
        WITHOUT_A_CONTAINER
    }

    @Override
    public boolean configure(FeatureContext feature) {
        if (context == null) {
            return new StandalonePlatform(null, request -> null).configure(feature);
        }
        if (runsOn("org.glassfish.jersey.", feature)
                && Classes.exists("org.eclipse.jetty.ee10.servlet.ServletContextHandler")) {
            EmbeddedJetty.addMissingFilters(context, servlet == null ? null : servlet.getServletName());
        }
        return super.configure(feature);
    }

    @Override
    protected RateLimiter limiter() {
        return RateLimitFilter.limiter(requireNonNull(context));
    }

    @Override
    protected boolean hasLimiter() {
        return standing() != Standing.WITHOUT_A_CONTAINER;
    }

    @Override
    protected String contextPath() {
        return requireNonNull(context).getContextPath();
    }

    @Override
    protected boolean leaves(Stage stage, ContainerRequestContext request) {
        return standing() == Standing.ALONE || request.getProperty(STAGE_LEFT) == stage;
    }

    @Override
    protected Request view(ContainerRequestContext request) {
        return RestView.over(new ServletView(requireNonNull(currentRequest)), request);
    }

    @Override
    protected ResponseHeaders headersOutside() {
        return requireNonNull(currentResponse)::getHeaders;
    }

    @Override
    protected void stopped() {
        if (standing == Standing.ALONE) {
            Deployment.of(requireNonNull(context)).close();
        }
    }

    private Standing standing() {
        Standing known = standing;
        return known != null ? known : takeStand();
    }

    private synchronized Standing takeStand() {
        Standing known = standing;
        if (known == null) {
            known = !hasContainer()
                    ? Standing.WITHOUT_A_CONTAINER
                    : gate().isMounted() ? Standing.BEHIND_A_FILTER : Standing.ALONE;
            if (known == Standing.ALONE) {
                Deployment.of(requireNonNull(context)).mount();
            }
            standing = known;
        }
        return known;
    }

    /** RESTEasy injects a proxy, which throws if there is nothing behind it. */
    private boolean hasContainer() {
        try {
            return requireNonNull(context).getMajorVersion() > 0;
        } catch (RuntimeException nothingBehindIt) {
            return false;
        }
    }
}
