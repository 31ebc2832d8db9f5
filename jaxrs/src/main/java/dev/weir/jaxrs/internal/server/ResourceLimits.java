package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import dev.weir.jaxrs.internal.annotation.Hierarchy;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which annotations apply where in one resource class. Making it checks them all. */
public final class ResourceLimits {
    public static final String REMEDY =
            "Put it on a public resource method or on its class, or call limiter.check(rule, key) there.";

    private static final Pattern PARAMETER = Pattern.compile("\\{\\s*([\\w.-]+)");

    private final AnnotatedClass annotated;
    private final Hierarchy hierarchy;
    private final List<Locator> locators = new ArrayList<>();
    private final Map<Method, List<Target>> byMethod = new ConcurrentHashMap<>();

    private record Locator(Method method, Class<?> returned, List<Target> targets) {}

    public ResourceLimits(Class<?> resource, Supplier<Gate> gate) {
        this.annotated = new AnnotatedClass(resource, gate);
        this.hierarchy = annotated.hierarchy();
        hierarchy.methods().filter(ResourceLimits::isCallable).forEach(this::check);
        // A subclass may yet make an abstract type's method a resource method.
        boolean open = Modifier.isAbstract(resource.getModifiers());
        annotated.checkOnlyOn(
                versions -> isCallable(versions.get(0))
                        && (open || versions.stream().anyMatch(ResourceLimits::handlesRequests)),
                REMEDY);
    }

    /** Whether the class or a supertype has a path, a resource method or a locator. */
    public static boolean isResource(Class<?> type) {
        Hierarchy hierarchy = new Hierarchy(type);
        return hierarchy.types().stream().anyMatch(ResourceLimits::hasPath)
                || hierarchy.methods().anyMatch(ResourceLimits::handlesRequests);
    }

    /** The types that the locators say they return. */
    Stream<Class<?>> subResources() {
        return locators.stream().map(Locator::returned);
    }

    List<Target> of(Method method) {
        return byMethod.computeIfAbsent(method, annotated::targets);
    }

    List<Target> ofLocatorFor(Class<?> subResource) {
        for (Locator locator : locators) {
            if (locator.returned.isAssignableFrom(subResource)) {
                return locator.targets;
            }
        }
        return List.of();
    }

    private Stream<AnnotatedElement> places(List<Method> versions) {
        return Stream.concat(versions.stream(), hierarchy.types().stream());
    }

    private void check(Method method) {
        List<Method> versions = hierarchy.versionsOf(method);
        boolean answers = versions.stream().anyMatch(ResourceLimits::answers);
        if (answers && hierarchy.types().stream().anyMatch(ResourceLimits::hasPath)) {
            annotated.checkReadsOnly(pathParameters(versions), method);
        } else if (!answers
                && method.equals(versions.get(0))
                && versions.stream().anyMatch(ResourceLimits::hasPath)) {
            addLocator(method);
        }
    }

    /** Jakarta REST tells which resources a request went through but not which locators, so their types have to. */
    private void addLocator(Method method) {
        Class<?> returned = hierarchy.erase(method.getGenericReturnType());
        if (returned == Class.class) {
            returned = method.getGenericReturnType() instanceof ParameterizedType type
                    ? hierarchy.erase(type.getActualTypeArguments()[0])
                    : Object.class;
        }
        for (Locator other : locators) {
            if ((other.returned.isAssignableFrom(returned) || returned.isAssignableFrom(other.returned))
                    && !annotated.limitsAlike(method, other.method)) {
                throw new IllegalArgumentException("@RateLimited differs between the locators "
                        + AnnotatedClass.describe(method) + " and " + AnnotatedClass.describe(other.method)
                        + ", which can return the same type. Give each a return type of its own, or annotate the"
                        + " sub-resource.");
            }
        }
        locators.add(new Locator(method, returned, annotated.targets(method)));
    }

    /** A root resource can also serve as a sub-resource, so a parameter that the method asks for counts too. */
    private Set<String> pathParameters(List<Method> versions) {
        Stream<String> inPaths = places(versions)
                .filter(ResourceLimits::hasPath)
                .flatMap(place -> PARAMETER
                        .matcher(place.getAnnotation(Path.class).value())
                        .results())
                .map(match -> match.group(1));
        Stream<String> askedFor = versions.stream()
                .flatMap(version -> Arrays.stream(version.getParameters()))
                .map(parameter -> parameter.getAnnotation(PathParam.class))
                .filter(Objects::nonNull)
                .map(PathParam::value);
        return Stream.concat(inPaths, askedFor).collect(Collectors.toSet());
    }

    private static boolean isCallable(Method method) {
        return Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers());
    }

    private static boolean handlesRequests(Method method) {
        return answers(method) || hasPath(method);
    }

    private static boolean answers(Method method) {
        return Arrays.stream(method.getAnnotations())
                .anyMatch(annotation -> annotation.annotationType().isAnnotationPresent(HttpMethod.class));
    }

    private static boolean hasPath(AnnotatedElement place) {
        return place.isAnnotationPresent(Path.class);
    }
}
