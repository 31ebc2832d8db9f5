package dev.weir.jaxrs.internal.annotation;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Which annotations apply where in one class. The nearest do, and no others: the method's, those of a method that it
 * overrides, the class's, then a supertype's. Every mistake is an {@link IllegalArgumentException} that names its place.
 */
public final class AnnotatedClass {
    private final Hierarchy hierarchy;
    private final Supplier<Gate> gate;

    /**
     * Checks the values of every annotation in the class and its supertypes.
     *
     * @param gate asked only if there is an annotation, since asking starts the limiter
     */
    public AnnotatedClass(Class<?> type, Supplier<Gate> gate) {
        this.hierarchy = new Hierarchy(type);
        this.gate = gate;
        annotatedPlaces(hierarchy).forEach(place -> targets(Declaration.on(place)));
    }

    /** The class, its supertypes and their methods of any visibility, as far as they bear the annotation. */
    public static List<AnnotatedElement> annotatedPlaces(Class<?> type) {
        return annotatedPlaces(new Hierarchy(type));
    }

    /** The name of a class or a method, for a message. */
    public static String describe(AnnotatedElement place) {
        return Declaration.describe(place);
    }

    public Hierarchy hierarchy() {
        return hierarchy;
    }

    /** What applies to a method that has no annotation of its own. */
    public List<Target> targets() {
        return targets(nearest(List.of()));
    }

    public List<Target> targets(Method method) {
        return targets(nearest(hierarchy.versionsOf(method)));
    }

    /** Whether the very same annotations apply to both. */
    public boolean limitsAlike(Method one, Method other) {
        return nearest(hierarchy.versionsOf(one)).equals(nearest(hierarchy.versionsOf(other)));
    }

    /** Throws if an annotation that applies to the method reads a path parameter other than those. */
    public void checkReadsOnly(Set<String> pathParameters, Method method) {
        for (Declaration declaration : nearest(hierarchy.versionsOf(method))) {
            for (String name : declaration.target(gate.get()).pathParameters()) {
                if (!pathParameters.contains(name)) {
                    throw declaration.wrong("the path of " + method.getName() + " has no {" + name + "}.");
                }
            }
        }
    }

    /**
     * Throws if a method is annotated that handles no request.
     *
     * @param handles is given a method as each type declares it, the most specific first
     * @param remedy a sentence that says where the annotation belongs
     */
    public void checkOnlyOn(Predicate<List<Method>> handles, String remedy) {
        for (AnnotatedElement place : annotatedPlaces(hierarchy)) {
            if (place instanceof Method method && !handles.test(hierarchy.versionsOf(method))) {
                throw misplaced(method, remedy);
            }
        }
    }

    /** The error for an annotation where no request is handled. */
    public static IllegalArgumentException misplaced(AnnotatedElement place, String remedy) {
        return new IllegalArgumentException("@RateLimited on " + describe(place)
                + " would limit nothing, since no request is handled there. " + remedy);
    }

    private static List<AnnotatedElement> annotatedPlaces(Hierarchy hierarchy) {
        return Stream.<AnnotatedElement>concat(hierarchy.types().stream(), hierarchy.methods())
                .filter(place -> !Declaration.on(place).isEmpty())
                .toList();
    }

    private List<Declaration> nearest(List<Method> versions) {
        return Stream.<AnnotatedElement>concat(versions.stream(), hierarchy.types().stream())
                .map(Declaration::on)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<Target> targets(List<Declaration> declarations) {
        return declarations.stream()
                .map(declaration -> declaration.target(gate.get()))
                .toList();
    }
}
