package dev.weir.jaxrs.internal.annotation;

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
 * A class and its supertypes, in the order in which their annotations count: the class, its superclasses,
 * then their interfaces. A CDI proxy is one more subclass, with no annotations of its own.
 */
public final class Hierarchy {
    private final List<Class<?>> types = new ArrayList<>();
    private final Map<TypeVariable<?>, Type> typeArguments = new HashMap<>();

    public Hierarchy(Class<?> lowest) {
        for (Type type = lowest;
                type != null && type != Object.class;
                type = erase(type).getGenericSuperclass()) {
            add(type);
        }
        for (int next = 0; next < types.size(); next++) {
            Arrays.stream(types.get(next).getGenericInterfaces()).forEach(this::add);
        }
    }

    public List<Class<?>> types() {
        return types;
    }

    /** Returns the methods that each type's source declares, also those that are overridden. */
    public Stream<Method> methods() {
        return types.stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic());
    }

    /** Returns the method as each type declares it, the most specific first. */
    public List<Method> versionsOf(Method method) {
        if (!isInherited(method)) {
            return List.of(method);
        }
        List<Class<?>> parameters = parametersOf(method);
        return methods()
                .filter(other -> other.getName().equals(method.getName())
                        && isInherited(other)
                        && (Arrays.equals(other.getParameterTypes(), method.getParameterTypes())
                                || parametersOf(other).equals(parameters)))
                .toList();
    }

    /** Returns the class that a type stands for in this hierarchy. */
    public Class<?> erase(Type type) {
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

    private static boolean isInherited(Method method) {
        return !Modifier.isPrivate(method.getModifiers()) && !Modifier.isStatic(method.getModifiers());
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
