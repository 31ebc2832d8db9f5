package dev.weir;

/** A refusal on its way to the filter or the JAX-RS feature, which sends the standard response. */
public final class RateLimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Decision decision;

    RateLimitException(Decision decision) {
        super("The rate limiter refused the request: " + decision, null, false, false);
        this.decision = decision;
    }

    /** The refusal. */
    public Decision decision() {
        return decision;
    }
}
