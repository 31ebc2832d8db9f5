package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.deploy.ApplicationInitializer;
import dev.weir.internal.deploy.Deployment;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.ServletContext;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a web application's annotations checked when it starts. Jakarta REST sees a sub-resource only at its first
 * request, and some servers carry on when a servlet fails to start.
 */
@HandlesTypes({RateLimited.class, RateLimited.List.class})
public final class AnnotationCheck extends ApplicationInitializer {
    @Override
    protected void initialize(@Nullable Set<Class<?>> classes, ServletContext context) {
        if (classes != null) {
            Deployment deployment = Deployment.of(context);
            deployment.checkAtStart(() ->
                    classes.forEach(type -> new ResourceLimits(type, () -> Gate.of(deployment.limiter()))));
        }
    }
}
