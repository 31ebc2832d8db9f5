package dev.weir.jaxrs.internal.server;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A resource class and its supertypes, in the order in which their annotations count: the class, its superclasses,
 * then their interfaces. A CDI proxy is one more subclass, with no annotations of its own.
 */
final class Hierarchy {
    private final List<Class<?>> types = new ArrayList<>();
    private final Map<TypeVariable<?>, Type> typeArguments = new HashMap<>();

    Hierarchy(Class<?> resource) {
        for (Type type = resource;
                type != null && type != Object.class;
                type = erase(type).getGenericSuperclass()) {
            add(type);
        }
        for (int next = 0; next < types.size(); next++) {
            Arrays.stream(types.get(next).getGenericInterfaces()).forEach(this::add);
        }
    }

    List<Class<?>> types() {
        return types;
    }

    /** Returns the public instance methods of every type, also those that are overridden. */
    Stream<Method> methods() {
        return types.stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers())
                        && !Modifier.isStatic(method.getModifiers())
                        && !method.isBridge());
    }

    /** Returns the method as each type declares it, the most specific first. */
    List<Method> versionsOf(Method method) {
        List<Class<?>> parameters = parametersOf(method);
        return methods()
                .filter(other -> other.getName().equals(method.getName())
                        && (Arrays.equals(other.getParameterTypes(), method.getParameterTypes())
                                || parametersOf(other).equals(parameters)))
                .toList();
    }

    /** Returns the class that a type stands for in this resource. */
    Class<?> erase(Type type) {
        if (type instanceof ParameterizedType parameterized) {
            return erase(parameterized.getRawType());
        }
        if (type instanceof TypeVariable<?> variable) {
            return erase(typeArguments.getOrDefault(variable, variable.getBounds()[0]));
        }
        if (type instanceof WildcardType wildcard) {
            return erase(wildcard.getUpperBounds()[0]);
        }
        if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        }
        return (Class<?>) type;
    }

    private List<Class<?>> parametersOf(Method method) {
        return Arrays.stream(method.getGenericParameterTypes())
                .<Class<?>>map(this::erase)
                .toList();
    }

    private void add(Type type) {
        Class<?> raw = erase(type);
        if (types.contains(raw)) {
            return;
        }
        types.add(raw);
        if (type instanceof ParameterizedType parameterized) {
            for (int i = 0; i < raw.getTypeParameters().length; i++) {
                typeArguments.put(raw.getTypeParameters()[i], parameterized.getActualTypeArguments()[i]);
            }
        }
    }
}
