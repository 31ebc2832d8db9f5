package dev.weir.it.apps.misplaced;

import dev.weir.jaxrs.RateLimited;

/** A service. */
public class Mailer {
    @RateLimited
    public void send() {}
}
