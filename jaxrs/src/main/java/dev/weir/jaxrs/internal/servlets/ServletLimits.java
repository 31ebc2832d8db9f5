package dev.weir.jaxrs.internal.servlets;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Which annotations apply to each HTTP method of one servlet class. A request goes through {@code service} and then
 * {@code doGet} or its like, so those of both apply, and the class's if neither has any. Making it checks them all.
 */
final class ServletLimits {
    private static final String SERVICE = "service";
    private static final Set<String> BY_METHOD =
            Set.of("doGet", "doHead", "doPost", "doPut", "doPatch", "doDelete", "doOptions", "doTrace");

    private final Map<String, List<Target>> byMethod = new HashMap<>();
    private final List<Target> otherwise;

    ServletLimits(Class<?> servlet, Supplier<Gate> gate) {
        AnnotatedClass annotated = new AnnotatedClass(servlet, gate);
        annotated.checkOnlyOn(
                versions -> handles(versions.get(0)),
                "In a servlet, put it on the class, on service, or on doGet, doPost or their like.");
        annotated
                .hierarchy()
                .methods()
                .filter(ServletLimits::handles)
                .forEach(method -> annotated.checkReadsOnly(Set.of(), method));

        List<Method> marked = AnnotatedClass.annotatedPlaces(servlet).stream()
                .filter(Method.class::isInstance)
                .map(Method.class::cast)
                .toList();
        List<Target> ofService = targets(annotated, marked, Set.of(SERVICE));
        otherwise = ofService.isEmpty() ? annotated.targets() : ofService;
        for (Method method : marked) {
            if (BY_METHOD.contains(method.getName())) {
                byMethod.put(
                        method.getName().substring("do".length()).toUpperCase(Locale.ROOT),
                        targets(annotated, marked, Set.of(SERVICE, method.getName())));
            }
        }
        if (byMethod.containsKey("GET")) {
            byMethod.putIfAbsent("HEAD", byMethod.get("GET"));
        }
    }

    List<Target> of(String httpMethod) {
        return byMethod.getOrDefault(httpMethod, otherwise);
    }

    private static List<Target> targets(AnnotatedClass annotated, List<Method> marked, Set<String> names) {
        return marked.stream()
                .filter(method -> names.contains(method.getName()))
                .map(method -> annotated.hierarchy().versionsOf(method).get(0))
                .distinct()
                .flatMap(method -> annotated.targets(method).stream())
                .toList();
    }

    /** An overload with other parameters is the application's own, and the container never calls it. */
    private static boolean handles(Method method) {
        List<Class<?>> parameters = List.of(method.getParameterTypes());
        return !Modifier.isPrivate(method.getModifiers())
                && !Modifier.isStatic(method.getModifiers())
                && (parameters.equals(List.of(HttpServletRequest.class, HttpServletResponse.class))
                        ? method.getName().equals(SERVICE) || BY_METHOD.contains(method.getName())
                        : method.getName().equals(SERVICE)
                                && parameters.equals(List.of(ServletRequest.class, ServletResponse.class)));
    }
}
