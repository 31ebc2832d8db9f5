package dev.weir.internal.login;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A handler between Jetty 12's session handler and its security handler. A plain wrapper does all but handle. */
final class JettyHook implements Hook {
    private final Doorman doorman;
    private final ServerClasses jetty;
    private final Object context;
    private final Class<?> requests;
    private final Class<?> servletRequests;
    private final Object wrapper;

    JettyHook(ServletContext servletContext, Doorman doorman) {
        this.doorman = doorman;
        jetty = new ServerClasses(servletContext);
        String environment = servletContext.getClass().getName().replaceFirst("(\\.ee\\d+)\\..*", "$1.servlet");
        context = jetty.get(
                jetty.type(environment + ".ServletContextHandler"), "getServletContextHandler", servletContext);
        requests = jetty.type("org.eclipse.jetty.server.Request");
        servletRequests = jetty.type(environment + ".ServletContextRequest");
        try {
            wrapper = jetty.type("org.eclipse.jetty.server.Handler$Wrapper")
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        Object sessions = jetty.call(context, "getSessionHandler");
        if (sessions != null) {
            jetty.call(
                    sessions,
                    "insertHandler",
                    jetty.implement("org.eclipse.jetty.server.Handler$Singleton", this::answer));
        }
    }

    @Override
    public boolean hasLogin() {
        Object security = jetty.call(context, "getSecurityHandler");
        Object authenticator = security == null ? null : jetty.call(security, "getAuthenticator");
        return authenticator != null
                && !authenticator.getClass().getSimpleName().equals("NoOp");
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws Exception {
        Object exchange =
                method.getName().equals("handle") ? jetty.call(requests, "as", arguments[0], servletRequests) : null;
        if (exchange == null) {
            return ServerClasses.pass(method, wrapper, arguments);
        }
        HttpServletRequest request = (HttpServletRequest) jetty.get(exchange, "getServletApiRequest");
        HttpServletResponse response = (HttpServletResponse) jetty.get(exchange, "getHttpServletResponse");
        Reply refusal = doorman.isGuarding() ? doorman.admit(request, response, () -> SignIn.of(request)) : null;
        if (refusal != null) {
            send(refusal, arguments[1], arguments[2]);
            return true;
        }
        try {
            Object handled = ServerClasses.pass(method, wrapper, arguments);
            doorman.answered(request, response);
            return handled;
        } finally {
            // Jetty tells request listeners only of requests that got past authentication.
            doorman.seeOut(request);
        }
    }

    /** The servlet response cannot be completed from outside the servlet handler. */
    private void send(Reply reply, Object response, Object callback) {
        jetty.call(response, "setStatus", reply.status());
        Object headers = jetty.get(response, "getHeaders");
        for (Header header : reply.headers()) {
            jetty.call(headers, "put", header.name(), header.value());
        }
        jetty.call(response, "write", true, ByteBuffer.wrap(reply.body()), callback);
    }
}
