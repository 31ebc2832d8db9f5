package dev.weir.internal.cluster;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.security.PrivilegedAction;
import java.util.Objects;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Calls into the server that leave nothing of the application there. The server may start a thread during one, and a
 * thread keeps the context loader of its parent and, before Java 24, the loader of each class on its parent's stack.
 */
final class ServerCalls {
    private final ClassLoader server;

    ServerCalls(ClassLoader server) {
        this.server = server;
    }

    /** The same object, whose methods are each called in this way. */
    <T> T through(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                ServerCalls.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        call(method, target, Objects.requireNonNullElse(arguments, new Object[0]))));
    }

    /** @param target null for a static method */
    @SuppressWarnings("removal") // Nothing else hides the stack from a new thread. No class of ours is above this call.
    @Nullable
    Object call(Method method, @Nullable Object target, Object... arguments) throws IllegalAccessException {
        MethodHandle handle = MethodHandles.publicLookup().unreflect(method);
        MethodHandle bound =
                MethodHandles.insertArguments(target == null ? handle : handle.bindTo(target), 0, arguments);
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(server);
        try {
            PrivilegedAction<?> action = MethodHandleProxies.asInterfaceInstance(PrivilegedAction.class, bound);
            return Subject.doAsPrivileged(null, action, null);
        } finally {
            thread.setContextClassLoader(original);
        }
    }
}
