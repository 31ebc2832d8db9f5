package dev.weir.jaxrs.internal.server;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which annotations apply where in one resource class. Making it checks them all. */
final class ResourceLimits {
    private static final Pattern PARAMETER = Pattern.compile("\\{\\s*([\\w.-]+)");

    private final Hierarchy hierarchy;
    private final Supplier<Gate> gate;
    private final List<Locator> locators = new ArrayList<>();

    private record Locator(Method method, Class<?> returned, List<Declaration> declarations, List<Target> targets) {}

    ResourceLimits(Class<?> resource, Supplier<Gate> gate) {
        this.hierarchy = new Hierarchy(resource);
        this.gate = gate;
        hierarchy.types().forEach(type -> targets(Declaration.on(type)));
        hierarchy.methods().forEach(this::check);
    }

    List<Target> of(Method method) {
        return targets(declarations(hierarchy.versionsOf(method)));
    }

    List<Target> ofLocatorFor(Class<?> subResource) {
        for (Locator locator : locators) {
            if (locator.returned.isAssignableFrom(subResource)) {
                return locator.targets;
            }
        }
        return List.of();
    }

    private List<Declaration> declarations(List<Method> versions) {
        return places(versions)
                .map(Declaration::on)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private Stream<AnnotatedElement> places(List<Method> versions) {
        return Stream.concat(versions.stream(), hierarchy.types().stream());
    }

    private List<Target> targets(List<Declaration> declarations) {
        return declarations.stream()
                .map(declaration -> declaration.target(gate.get()))
                .toList();
    }

    private void check(Method method) {
        targets(Declaration.on(method));
        List<Method> versions = hierarchy.versionsOf(method);
        boolean answers = versions.stream()
                .flatMap(version -> Arrays.stream(version.getAnnotations()))
                .anyMatch(annotation -> annotation.annotationType().isAnnotationPresent(HttpMethod.class));
        if (answers && hierarchy.types().stream().anyMatch(ResourceLimits::hasPath)) {
            Set<String> parameters = pathParameters(versions);
            declarations(versions).forEach(declaration -> declaration.checkReadsOnly(parameters, method));
        } else if (!answers
                && method.equals(versions.get(0))
                && versions.stream().anyMatch(ResourceLimits::hasPath)) {
            addLocator(method, declarations(versions));
        }
    }

    /** Jakarta REST tells which resources a request went through but not which locators, so their types have to. */
    private void addLocator(Method method, List<Declaration> declarations) {
        Class<?> returned = hierarchy.erase(method.getGenericReturnType());
        if (returned == Class.class) {
            returned = method.getGenericReturnType() instanceof ParameterizedType type
                    ? hierarchy.erase(type.getActualTypeArguments()[0])
                    : Object.class;
        }
        for (Locator other : locators) {
            if ((other.returned.isAssignableFrom(returned) || returned.isAssignableFrom(other.returned))
                    && !other.declarations.equals(declarations)) {
                throw new IllegalArgumentException("@RateLimited differs between the locators "
                        + Declaration.describe(method) + " and " + Declaration.describe(other.method)
                        + ", which can return the same type. Give each a return type of its own, or annotate the"
                        + " sub-resource.");
            }
        }
        locators.add(new Locator(method, returned, declarations, targets(declarations)));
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

    private static boolean hasPath(AnnotatedElement place) {
        return place.isAnnotationPresent(Path.class);
    }
}
