package dev.weir.jaxrs.internal.servlets;

import dev.weir.internal.deploy.ApplicationInitializer;
import dev.weir.internal.deploy.Deployment;
import dev.weir.internal.deploy.WarFiles;
import dev.weir.internal.microprofile.OpenApi;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.ServletContext;
import jakarta.servlet.annotation.HandlesTypes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a web application's annotations checked when it starts. Jakarta REST sees a sub-resource only at its first
 * request, some servers carry on when a servlet fails to start, and nothing else would notice one that is misplaced.
 */
@HandlesTypes({RateLimited.class, RateLimited.List.class})
public final class AnnotationCheck extends ApplicationInitializer {
    @Override
    protected void initialize(@Nullable Set<Class<?>> classes, ServletContext context) {
        if (classes == null) {
            return;
        }
        if (!classes.stream().allMatch(Placement::isResource)) {
            ServletAnnotations.register(context);
        }
        Deployment deployment = Deployment.of(context);
        OpenApi.offer(
                context,
                LimitedEndpoints.in(new WarFiles(context), deployment.host().loader(), classes));
        deployment.checkAtStart(() -> {
            if (!deployment.isHandedOver()) {
                new Placement(context).check(classes);
            }
        });
    }
}
