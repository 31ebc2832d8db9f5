package dev.weir.internal.servlet;

import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the Servlet API cannot do and particular containers can. They hide their classes from applications, hence the
 * reflection. Where it fails, each method does the nearest thing that the API allows.
 */
final class Containers {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String JETTY = "org.eclipse.jetty.";
    private static final String UNDERTOW = "io.undertow.";
    private static final String CATALINA = "org.apache.catalina.";

    private static final Map<Getter, Method> GETTERS = new ConcurrentHashMap<>();

    private record Getter(Class<?> type, String name) {}

    private Containers() {}

    static boolean isJetty(Object containersOwn) {
        return is(containersOwn, JETTY);
    }

    /** The container's own request. */
    static HttpServletRequest original(HttpServletRequest request) {
        HttpServletRequest inner = request;
        while (inner instanceof HttpServletRequestWrapper wrapper
                && wrapper.getRequest() instanceof HttpServletRequest wrapped) {
            inner = wrapped;
        }
        return inner;
    }

    /**
     * Jetty and Undertow can be set to report the leftmost forwarded address, which the client chooses. Tomcat's valve
     * reads from the right and removes what it has read, so there its answer has to stand.
     */
    static @Nullable String socketPeer(HttpServletRequest request) {
        HttpServletRequest original = original(request);
        try {
            Object peer = null;
            if (is(original, JETTY)) {
                peer = follow(
                        original,
                        "getRequest",
                        "getConnectionMetaData",
                        "getConnection",
                        "getEndPoint",
                        "getRemoteSocketAddress");
            } else if (is(original, UNDERTOW)) {
                peer = follow(original, "getExchange", "getConnection", "getPeerAddress");
            }
            if (peer instanceof InetSocketAddress socket && socket.getAddress() != null) {
                String address = socket.getAddress().getHostAddress();
                // Callers compare it with the peer, which Jetty puts in brackets if it is IPv6.
                return ("[" + address + "]").equals(original.getRemoteAddr()) ? original.getRemoteAddr() : address;
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "The container does not tell the connection's address", e);
        }
        return original.getRemoteAddr();
    }

    /** Before Servlet 6.1, Tomcat and Payara ignore a null value, and a reset would lose more than the header. */
    static void removeHeader(HttpServletResponse response, String name) {
        response.setHeader(name, null);
        if (!response.containsHeader(name)) {
            return;
        }
        ServletResponse facade = response;
        while (facade instanceof ServletResponseWrapper wrapper) {
            facade = wrapper.getResponse();
        }
        try {
            Field hidden = facade.getClass()
                    .getClassLoader()
                    .loadClass(CATALINA + "connector.ResponseFacade")
                    .getDeclaredField("response");
            hidden.setAccessible(true);
            Object connector = follow(hidden.get(facade), "getCoyoteResponse");
            Object headers = is(connector, "org.apache.coyote.")
                    ? follow(connector, "getMimeHeaders")
                    : follow(connector, "getResponse", "getHeaders");
            headers.getClass().getMethod("removeHeader", String.class).invoke(headers, name);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "The container cannot remove a header, so " + name + " stays", e);
        }
    }

    /** Has Jetty run that once the response is complete. Its request listeners are told before the error page. */
    static boolean whenJettyCompletes(HttpServletRequest request, Runnable task) {
        HttpServletRequest original = original(request);
        if (!isJetty(original)) {
            return false;
        }
        try {
            Class<?> core = original.getClass().getClassLoader().loadClass(JETTY + "server.Request");
            Consumer<Throwable> listener = failure -> task.run();
            core.getMethod("addCompletionListener", core, Consumer.class)
                    .invoke(null, follow(original, "getRequest"), listener);
            return true;
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "Jetty does not tell when a response is complete", e);
            return false;
        }
    }

    /**
     * Whether a wrapper of that response is being asked for its writer only to end a forward. Undertow flushes a
     * wrapper's writer first, which would cost the response its length.
     */
    static boolean isUndertowEndingForward(ServletResponse wrapped) {
        return wrapped.getClass().getName().startsWith(UNDERTOW)
                && StackWalker.getInstance()
                        .walk(frames -> frames.skip(2).findFirst())
                        .filter(caller -> caller.getClassName().equals(UNDERTOW + "servlet.spec.RequestDispatcherImpl"))
                        .isPresent();
    }

    /** Ends the response as Undertow ends one that has no wrapper. */
    static boolean closeUndertows(ServletResponse response) {
        try {
            follow(response, "closeStreamAndWriter");
            return true;
        } catch (ReflectiveOperationException e) {
            LOG.log(System.Logger.Level.DEBUG, "Undertow did not close the response", e);
            return false;
        }
    }

    private static boolean is(Object object, String packagePrefix) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().startsWith(packagePrefix)) {
                return true;
            }
        }
        return false;
    }

    private static Object follow(Object start, String... getters) throws ReflectiveOperationException {
        Object current = start;
        for (String name : getters) {
            Getter getter = new Getter(current.getClass(), name);
            Method method = GETTERS.get(getter);
            if (method == null) {
                method = getter.type.getMethod(name);
                method.trySetAccessible();
                GETTERS.put(getter, method);
            }
            current = method.invoke(current);
        }
        return current;
    }
}
