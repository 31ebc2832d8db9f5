package dev.weir.internal.login;

import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.util.List;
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

    private @Nullable Object handle(Object next, Method handle, Object[] exchange) throws Exception {
        if (!doorman.isGuarding()) {
            return ServerClasses.pass(handle, next, exchange);
        }
        Object current = undertow.get(requests, "requireCurrent");
        HttpServletRequest request = (HttpServletRequest) undertow.get(current, "getOriginalRequest");
        HttpServletResponse response = (HttpServletResponse) undertow.get(current, "getOriginalResponse");
        doorman.around(request, response, () -> SignIn.of(request), () -> ServerClasses.pass(handle, next, exchange));
        return null;
    }
}
