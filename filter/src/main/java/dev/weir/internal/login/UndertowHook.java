package dev.weir.internal.login;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A handler around those with which Undertow, and so WildFly, authenticates. */
final class UndertowHook implements Hook {
    private final Doorman doorman;
    private final ServerClasses undertow;
    private final Object deployment;
    private final Class<?> requests;

    UndertowHook(ServletContext context, Doorman doorman) {
        this.doorman = doorman;
        undertow = new ServerClasses(context);
        deployment = undertow.get(context, "getDeployment");
        requests = undertow.type("io.undertow.servlet.handlers.ServletRequestContext");
        Object wrapper = undertow.implement("io.undertow.server.HandlerWrapper", (wrap, next) -> around(next[0]));
        undertow.call(undertow.get(deployment, "getDeploymentInfo"), "addOuterHandlerChainWrapper", wrapper);
    }

    @Override
    public boolean hasLogin() {
        Object config = undertow.call(undertow.get(deployment, "getDeploymentInfo"), "getLoginConfig");
        return config != null && !((List<?>) undertow.get(config, "getAuthMethods")).isEmpty();
    }

    @Override
    public void startFilter(String name) {
        undertow.call(undertow.get(undertow.get(deployment, "getFilters"), "getManagedFilter", name), "createFilter");
    }

    private Object around(Object next) {
        return undertow.implement(
                "io.undertow.server.HttpHandler", (handle, exchange) -> handle(next, handle, exchange));
    }

    /** Undertow drops a request's attributes when its exchange ends, which can be well before it tells the listeners. */
    private @Nullable Object handle(Object next, Method handle, Object[] exchange) throws Exception {
        Callable<?> rest = () -> ServerClasses.pass(handle, next, exchange);
        Object current = undertow.get(requests, "requireCurrent");
        HttpServletRequest request = (HttpServletRequest) undertow.get(current, "getOriginalRequest");
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            return rest.call();
        }
        MissedRequests.keepingNote(request, doorman.isGuarding() ? () -> guard(request, current, rest) : rest);
        return null;
    }

    private @Nullable Object guard(HttpServletRequest request, Object current, Callable<?> rest) throws Exception {
        HttpServletResponse response = (HttpServletResponse) undertow.get(current, "getOriginalResponse");
        doorman.around(request, response, () -> SignIn.of(request), rest);
        return null;
    }
}
