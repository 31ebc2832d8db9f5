package dev.weir.jaxrs.internal.quarkus;

import dev.weir.internal.adapter.Gate;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import dev.weir.jaxrs.internal.annotation.Hierarchy;
import dev.weir.jaxrs.internal.server.ResourceLimits;
import dev.weir.jaxrs.internal.server.Resources;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.stream.Stream;

/** Stops start-up at a wrong or misplaced annotation. In Quarkus every resource is a bean. */
final class BeanCheck {
    private BeanCheck() {}

    static void run(BeanManager beans, Gate gate) {
        Resources resources = new Resources(() -> gate);
        beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .flatMap(BeanCheck::classesOf)
                .distinct()
                .forEach(type -> check(type, resources));
    }

    /** The class of a producer is the one that declares it, so the bean's types count too. */
    private static Stream<Class<?>> classesOf(Bean<?> bean) {
        Stream<Class<?>> produced = bean.getTypes().stream()
                .filter(Class.class::isInstance)
                .<Class<?>>map(type -> (Class<?>) type)
                .filter(type -> bean.getTypes().stream()
                        .noneMatch(other ->
                                other instanceof Class<?> below && below != type && type.isAssignableFrom(below)))
                .filter(type -> !type.isAssignableFrom(bean.getBeanClass()));
        return Stream.concat(Stream.of(bean.getBeanClass()), produced);
    }

    private static void check(Class<?> type, Resources resources) {
        List<AnnotatedElement> places;
        try {
            if (ResourceLimits.isResource(type)) {
                resources.check(type);
                return;
            }
            places = AnnotatedClass.annotatedPlaces(type);
        } catch (NoClassDefFoundError | TypeNotPresentException namesAnAbsentLibrary) {
            return;
        }
        // The servlet container's own check covers servlets.
        if (!places.isEmpty() && !isServlet(type)) {
            throw AnnotatedClass.misplaced(places.get(0), ResourceLimits.REMEDY);
        }
    }

    private static boolean isServlet(Class<?> type) {
        return new Hierarchy(type)
                .types().stream().anyMatch(each -> each.getName().equals("jakarta.servlet.Servlet"));
    }
}
