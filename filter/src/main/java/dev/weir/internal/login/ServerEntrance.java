package dev.weir.internal.login;

import dev.weir.internal.adapter.Gate;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.System.Logger.Level;

/** Weir's place in front of an application's authentication. Requests pass it untouched until it is opened. */
public final class ServerEntrance {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    private final Doorman doorman = new Doorman();
    private final Hook hook;

    private ServerEntrance(ServletContext context) {
        hook = hookInto(context, doorman);
        context.addListener(new ServletRequestListener() {
            @Override
            public void requestDestroyed(ServletRequestEvent event) {
                if (event.getServletRequest() instanceof HttpServletRequest request) {
                    doorman.seeOut(request);
                }
            }
        });
    }

    /** Call it from an initializer, while the server's handlers can still be changed. */
    public static ServerEntrance install(ServletContext context) {
        return new ServerEntrance(context);
    }

    /** Says that a filter of Weir's has met the request, so that it is not reported as missed. */
    public static void noteSeen(ServletRequest request) {
        MissedRequests.noteSeen(request);
    }

    /** Starts the filter of that name, on a server that would wait for the first request. */
    public void startFilter(String name) {
        hook.startFilter(name);
    }

    /**
     * Begins to report the requests that Weir missed and, if the server handles the application's logins, to decide
     * before it does.
     *
     * @param hasMechanism whether the application uses Jakarta Security
     * @param filterIsFirst whether every request may be decided here. If not, the application has placed the filter
     *     after others on purpose, and only a request with a password for the server is taken from it.
     */
    public void open(Gate gate, boolean hasMechanism, boolean filterIsFirst) {
        Doorman.Scope scope = Doorman.Scope.NOTHING;
        if (hasMechanism || hook.hasLogin()) {
            scope = filterIsFirst ? Doorman.Scope.EVERYTHING : Doorman.Scope.PASSWORDS;
        }
        doorman.begin(gate, scope);
    }

    public boolean isPayaras() {
        return hook instanceof PayaraHook;
    }

    public void remove() {
        hook.remove();
    }

    private static Hook hookInto(ServletContext context, Doorman doorman) {
        String server = context.getClass().getName();
        try {
            if (server.startsWith("org.eclipse.jetty.")) {
                return new JettyHook(context, doorman);
            } else if (server.startsWith("io.undertow.")) {
                return new UndertowHook(context, doorman);
            } else if (server.startsWith("org.apache.catalina.")) {
                return CatalinaHook.into(context, doorman);
            }
        } catch (RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    "Weir cannot step in front of the authentication of " + context.getServerInfo()
                            + ", so no rule limits the logins that this server handles itself.",
                    e);
        }
        return Hook.NONE;
    }
}
