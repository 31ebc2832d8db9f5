package dev.weir.jaxrs.internal.spring;

import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import java.lang.reflect.AnnotatedElement;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.stereotype.Controller;

/** The Spring web framework that the application runs, which knows its handlers. */
@FunctionalInterface
interface Web {
    String REMEDY = "Put it on a request-mapped method or its controller, or call the injected RateLimiter.";

    /** A job or a test may start the same beans without a server, and then a controller has no request to limit. */
    Web NONE = (type, first) -> {
        if (!MergedAnnotations.from(type, SearchStrategy.TYPE_HIERARCHY).isPresent(Controller.class)) {
            throw AnnotatedClass.misplaced(first, REMEDY);
        }
    };

    Web FLUX = (type, first) -> {
        throw new IllegalArgumentException("@RateLimited on " + AnnotatedClass.describe(first)
                + " would limit nothing, since Weir does not run under Spring WebFlux. Run on Spring MVC, or call the"
                + " injected RateLimiter from your own code, off the event loop.");
    };

    /**
     * Throws unless each annotation in a bean's class is enforced.
     *
     * @param first one of the places that are annotated
     */
    void check(Class<?> type, AnnotatedElement first);
}
