package dev.weir.it.rest.quarkus;

import dev.weir.jaxrs.RateLimited;
import io.quarkus.arc.Unremovable;
import io.quarkus.arc.profile.IfBuildProfile;
import jakarta.enterprise.context.ApplicationScoped;

/** A service, where the annotation does not belong. */
@ApplicationScoped
@Unremovable
@IfBuildProfile("misplaced")
public class Mailer {
    @RateLimited(limit = "1/1m")
    public void send() {}
}
