package dev.weir.internal.microprofile;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import jakarta.servlet.ServletContext;
import java.util.Set;
import java.util.function.Function;

/** Tells a web application's OpenAPI document which operations are limited. It can be loaded on any host. */
public final class OpenApi {
    private static final String ATTRIBUTE = OpenApi.class.getName();

    /** Finds the operations that annotations limit. It may be slow, and is asked only when a document is made. */
    public interface Annotated extends Function<Gate, Set<Endpoint>> {}

    private OpenApi() {}

    public static void publish(ServletContext context, Gate gate) {
        if (isPossible()) {
            Annotated annotated = context.getAttribute(ATTRIBUTE) instanceof Annotated some ? some : any -> Set.of();
            FilterSource.ofTheApplication()
                    .ifPresent(source -> source.describeWith(new RefusalResponses(gate, annotated)));
        }
    }

    /** Call it before the application starts. */
    public static void offer(ServletContext context, Annotated annotated) {
        if (isPossible()) {
            context.setAttribute(ATTRIBUTE, annotated);
        }
    }

    /** Quarkus runs a configured filter while it builds the application, when there is no limiter to ask. */
    static boolean isPossible() {
        return Classes.exists("org.eclipse.microprofile.openapi.OASFilter")
                && Classes.exists("org.eclipse.microprofile.config.Config")
                && Classes.exists("jakarta.servlet.ServletContext")
                && !Classes.exists("io.quarkus.runtime.Application");
    }
}
