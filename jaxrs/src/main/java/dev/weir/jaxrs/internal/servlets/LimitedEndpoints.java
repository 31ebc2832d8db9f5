package dev.weir.jaxrs.internal.servlets;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.deploy.WarFiles;
import dev.weir.internal.microprofile.Endpoint;
import dev.weir.internal.microprofile.OpenApi;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import dev.weir.jaxrs.internal.annotation.Hierarchy;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The Jakarta REST operations of a WAR that an annotation may refuse. An OpenAPI filter sees paths, but no classes. */
final class LimitedEndpoints {
    private final Gate gate;
    private final Set<Endpoint> found = new HashSet<>();

    /** The classes on the way to the present one, since a locator may lead back. */
    private final Set<Class<?>> open = new HashSet<>();

    private LimitedEndpoints(Gate gate) {
        this.gate = gate;
    }

    /** @param annotated the classes that bear {@code @RateLimited}, which leaves out those that inherit it */
    static OpenApi.Annotated in(WarFiles files, ClassLoader loader, Set<Class<?>> annotated) {
        return gate -> {
            Set<Class<?>> classes = new HashSet<>(annotated);
            files.anyMatch((path, code) -> {
                if (path.startsWith("/")
                        && path.endsWith(".class")
                        && code.get().contains("jakarta/ws/rs/")) {
                    Optional.ofNullable(Placement.load(path, loader)).ifPresent(classes::add);
                }
                return false;
            });
            return new LimitedEndpoints(gate).find(classes);
        };
    }

    private Set<Endpoint> find(Set<Class<?>> classes) {
        List<String> roots = classes.stream()
                .map(type -> type.getAnnotation(ApplicationPath.class))
                .filter(Objects::nonNull)
                .map(root -> root.value().replace("*", ""))
                .toList();
        for (Class<?> type : classes) {
            if (!Modifier.isAbstract(type.getModifiers())) {
                pathOf(new Hierarchy(type).types()).ifPresent(path -> {
                    for (String root : roots.isEmpty() ? List.of("") : roots) {
                        walk(type, root + "/" + path, false);
                    }
                });
            }
        }
        return found;
    }

    /** @param byLocator whether a locator's limit applies to the methods that have none of their own */
    private void walk(Class<?> type, String base, boolean byLocator) {
        if (!open.add(type)) {
            return;
        }
        AnnotatedClass resource = new AnnotatedClass(type, () -> gate);
        Hierarchy hierarchy = resource.hierarchy();
        hierarchy
                .methods()
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .forEach(method -> {
                    List<Method> versions = hierarchy.versionsOf(method);
                    List<Target> targets = resource.targets(method);
                    boolean limited =
                            targets.isEmpty() ? byLocator : targets.stream().anyMatch(gate::mayRefuse);
                    Optional<String> own = pathOf(versions);
                    String path = base + "/" + own.orElse("");
                    Optional<String> verb =
                            versions.stream().flatMap(LimitedEndpoints::verbs).findFirst();
                    if (verb.isEmpty() && own.isPresent()) {
                        walk(hierarchy.erase(method.getGenericReturnType()), path, limited);
                    } else if (limited) {
                        verb.ifPresent(name -> found.add(new Endpoint(name, path)));
                    }
                });
        open.remove(type);
    }

    private static Optional<String> pathOf(List<? extends AnnotatedElement> places) {
        return places.stream()
                .map(place -> place.getAnnotation(Path.class))
                .filter(Objects::nonNull)
                .map(Path::value)
                .findFirst();
    }

    private static Stream<String> verbs(Method method) {
        return Arrays.stream(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(HttpMethod::value);
    }
}
