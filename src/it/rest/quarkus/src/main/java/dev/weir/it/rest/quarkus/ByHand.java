package dev.weir.it.rest.quarkus;

import dev.weir.jaxrs.RateLimitFeature;
import io.quarkus.arc.profile.IfBuildProfile;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;

/** Registers the feature, as an application need not. */
@Provider
@IfBuildProfile("lazy")
public class ByHand implements Feature {
    @Override
    public boolean configure(FeatureContext context) {
        System.out.println("The feature is registered by hand");
        new RateLimitFeature().configure(context);
        return true;
    }
}
