package dev.weir.spi;

import java.util.Optional;

/**
 * Says which forms exist and how they are limited. An answer is kept for up to 2 seconds, or until {@link
 * dev.weir.RateLimiter#formsChanged}. If a call throws, the form keeps its last known settings, or else gets the
 * default ones.
 */
@FunctionalInterface
public interface FormProvider {
    /** Returns empty for an unknown form, whose request then goes on to the application. */
    Optional<Form> find(FormLookup lookup);
}
