package dev.weir.internal.login;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Uses a server's classes by name. What they lack is an {@link IllegalStateException}. */
final class ServerClasses {
    private final ClassLoader loader;
    private final Map<Signature, Method> methods = new ConcurrentHashMap<>();

    private record Signature(Class<?> owner, String name, int arity) {}

    /** Answers the calls of an interface. A method's name is enough to tell which. */
    interface Behaviour {
        @Nullable
        Object answer(Method method, Object[] arguments) throws Exception;
    }

    /** Takes any object whose class is the server's. */
    ServerClasses(Object ofServer) {
        this.loader = ofServer.getClass().getClassLoader();
    }

    Class<?> type(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The server has no " + name + ".", e);
        }
    }

    /** Calls a public method, or a static one of a class. Checked exceptions are wrapped. */
    @Nullable
    Object call(Object target, String name, @Nullable Object... arguments) {
        try {
            return pass(method(target, name, arguments), target, arguments);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    Object get(Object target, String name, @Nullable Object... arguments) {
        return requireNonNull(call(target, name, arguments), name);
    }

    /** Passes a call on, and throws what the target throws. */
    static @Nullable Object pass(Method method, Object target, @Nullable Object[] arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    static Object read(Object target, String name) {
        try {
            return field(target, name).get(target);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static void write(Object target, String name, Object value) {
        try {
            field(target, name).set(target, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    Object implement(String type, Behaviour behaviour) {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "dev.weir.login";
            default -> behaviour.answer(method, arguments == null ? new Object[0] : arguments);
        };
        Class<?> implemented = type(type);
        return Proxy.newProxyInstance(implemented.getClassLoader(), new Class<?>[] {implemented}, handler);
    }

    private Method method(Object target, String name, @Nullable Object[] arguments) {
        Class<?> owner = target instanceof Class<?> type ? type : target.getClass();
        return methods.computeIfAbsent(new Signature(owner, name, arguments.length), signature -> {
            Method found = Arrays.stream(owner.getMethods())
                    .filter(method -> method.getName().equals(name) && accepts(method, arguments))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException(owner.getName() + " has no method " + name + "."));
            // The method is public, but its class need not be.
            found.trySetAccessible();
            return found;
        });
    }

    private static boolean accepts(Method method, @Nullable Object[] arguments) {
        Class<?>[] types = MethodType.methodType(void.class, method.getParameterTypes())
                .wrap()
                .parameterArray();
        return types.length == arguments.length
                && IntStream.range(0, types.length).allMatch(i -> types[i].isInstance(arguments[i]));
    }

    private static Field field(Object target, String name) {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new IllegalStateException(target.getClass().getName() + " has no field " + name + ".");
    }
}
