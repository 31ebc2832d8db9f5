package dev.weir.jaxrs.internal.servlets;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.deploy.Deployment;
import dev.weir.internal.deploy.WarFiles;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import dev.weir.jaxrs.internal.server.ResourceLimits;
import dev.weir.jaxrs.internal.server.Resources;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks that each annotation of a web application is right, and stands where it will be applied. */
final class Placement {
    private static final boolean HAS_REST = Classes.exists("jakarta.ws.rs.Path");
    private static final String CLASSES = "/WEB-INF/classes/";
    private static final String BY_PATH = "give its path a rule, such as ratelimit.rule.search.path = /search";

    private final WarFiles files;
    private final ClassLoader loader;
    private final Supplier<Gate> gate;
    private final Collection<Class<?>> servlets;

    Placement(ServletContext context) {
        Deployment deployment = Deployment.of(context);
        files = new WarFiles(context);
        loader = deployment.host().loader();
        gate = () -> Gate.of(deployment.limiter());
        servlets = ServletAnnotations.annotatedServlets(context).values();
    }

    static boolean isResource(Class<?> type) {
        return HAS_REST && !Servlet.class.isAssignableFrom(type) && ResourceLimits.isResource(type);
    }

    /** Throws at the first mistake. */
    void check(Set<Class<?>> annotated) {
        servlets.forEach(servlet -> new ServletLimits(servlet, gate));
        for (Class<?> type :
                annotated.stream().sorted(Comparator.comparing(Class::getName)).toList()) {
            List<AnnotatedElement> places = AnnotatedClass.annotatedPlaces(type);
            if (!places.isEmpty() && servlets.stream().noneMatch(type::isAssignableFrom) && !servesResource(type)) {
                throw misplaced(type, places.get(0));
            }
        }
    }

    /** Whether it is a resource, or a supertype of one. A container lists only the classes that bear an annotation. */
    private boolean servesResource(Class<?> type) {
        if (isResource(type)) {
            new Resources(gate).check(type);
            return true;
        }
        String name = type.getName().replace('.', '/');
        return HAS_REST
                && !Modifier.isFinal(type.getModifiers())
                && files.anyMatch((path, code) -> {
                    Class<?> other = path.endsWith(".class") && code.get().contains(name) ? load(path, loader) : null;
                    return other != null && other != type && type.isAssignableFrom(other) && servesResource(other);
                });
    }

    static @Nullable Class<?> load(String path, ClassLoader loader) {
        String file = path.startsWith(CLASSES) ? path.substring(CLASSES.length()) : path;
        try {
            return Class.forName(file.substring(0, file.lastIndexOf('.')).replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | NoClassDefFoundError unusable) {
            return null;
        }
    }

    private static IllegalArgumentException misplaced(Class<?> type, AnnotatedElement place) {
        if (Servlet.class.isAssignableFrom(type)) {
            return AnnotatedClass.misplaced(
                    place, "No servlet of that class is mapped to a path. Map one, or " + BY_PATH + ".");
        }
        if (Arrays.stream(type.getAnnotations())
                .map(annotation -> annotation.annotationType().getName())
                .anyMatch(name -> name.startsWith("org.springframework.") && name.endsWith("Controller"))) {
            return new IllegalArgumentException("@RateLimited on " + AnnotatedClass.describe(place)
                    + " would limit nothing: on a Spring MVC handler it needs Spring Boot. Remove it, and " + BY_PATH
                    + ".");
        }
        return AnnotatedClass.misplaced(
                place,
                "Put it on a Jakarta REST resource or a servlet. Elsewhere call RateLimiter.check, or " + BY_PATH
                        + ".");
    }
}
