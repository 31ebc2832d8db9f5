package dev.weir.jaxrs.internal.quarkus;

import dev.weir.jaxrs.internal.server.Platform;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;

/**
 * Joins {@code quarkus-resteasy}, which reads the services file of providers but not that of features. Any other RESTEasy
 * reads that file too, and there this does nothing.
 */
public final class ClassicFeature implements Feature {
    @Override
    public boolean configure(FeatureContext context) {
        return Platform.isQuarkus()
                && context.getConfiguration().getRuntimeType() == RuntimeType.SERVER
                && new ClassicPlatform().configure(context);
    }
}
