package dev.weir.jaxrs;

import dev.weir.Preset;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits a resource method, a sub-resource locator, or all the methods of a class together. It needs no registration.
 *
 * <p>It either declares a rule, or stands for a configured {@link #rule} or a {@link #form} and then takes no other
 * element. Values are in the words of the {@code ratelimit.rule.NAME.*} keys. A wrong one stops deployment.
 *
 * <p>The nearest annotations apply, and no others: the method's, those of a method that it overrides, the class's, a
 * supertype's, then those of the locator that led here. Several in one place are charged together or not at all.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(RateLimited.List.class)
public @interface RateLimited {
    /** The preset whose per-visitor limits apply when there is no {@link #limit}. */
    Preset preset() default Preset.STANDARD;

    /** One or more limits, such as {@code "5/1m, 20/1h"}. */
    String limit() default "";

    /**
     * How many of a client's requests may run at once; by default any number. With neither a {@link #limit} nor a
     * {@link #preset} other than the standard one, no rate limit applies beside it.
     */
    int concurrent() default 0;

    /** Who is counted: {@code ip} (the default), {@code principal}, {@code api-key}, {@code header:NAME} and so on. */
    String key() default "";

    /** A configured rule, whose buckets the filter and code share. Its paths and methods play no part here. */
    String rule() default "";

    /** The path parameter that holds the id of the form to which the request is a submission. */
    String form() default "";

    /**
     * The declared rule's name in quota fields, metrics and calls from code. By default it is made from the names of
     * the class and the method. Equal declarations with one name share their buckets.
     */
    String name() default "";

    /** What a request costs: a number, {@code content-bytes} or {@code function:NAME}; by default 1. */
    String cost() default "";

    /** What a body of unknown length costs under {@code content-bytes}; by default the whole allowance. */
    String unknownLengthCost() default "";

    /** How long a client that hits the limit stays refused, such as {@code "15m"}. */
    String ban() default "";

    /** Gives the charge back unless the status is a failure or {@link RateLimitFeature#markFailed} was called. */
    boolean countFailures() default false;

    /** The statuses that are failures, such as {@code "401, 403"}; by default {@code 400-499}. */
    String failureStatuses() default "";

    /** Lets a client that is well within its limit pass at once, and charges the cluster in the background. */
    boolean confirmAfter() default false;

    /** Counts and reports, but never refuses. */
    boolean dryRun() default false;

    /** Whether responses carry this rule's quota fields. */
    boolean headers() default true;

    /** Holds repeated annotations. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD})
    @interface List {
        /** The annotations. */
        RateLimited[] value();
    }
}
