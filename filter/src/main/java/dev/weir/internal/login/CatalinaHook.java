package dev.weir.internal.login;

import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** A valve just ahead of the authenticator, on Tomcat or on Payara, whose web container descends from Tomcat's. */
abstract sealed class CatalinaHook implements Hook permits TomcatHook, PayaraHook {
    /** Where Payara keeps a user between the login form and the request that it had saved. */
    private static final String FORM_USER_NOTE = "org.apache.catalina.authenticator.PRINCIPAL";

    final Doorman doorman;
    final ServerClasses catalina;
    final Object pipeline;
    private final Object context;

    CatalinaHook(Object context, Doorman doorman) {
        this.doorman = doorman;
        this.context = context;
        catalina = new ServerClasses(ServerClasses.read(context, "pipeline"));
        pipeline = catalina.get(context, "getPipeline");
    }

    static Hook into(ServletContext facade, Doorman doorman) {
        Object context = ServerClasses.read(ServerClasses.read(facade, "context"), "context");
        return context.getClass().getName().startsWith("com.sun.")
                ? new PayaraHook(context, doorman)
                : new TomcatHook(context, doorman);
    }

    @Override
    public boolean hasLogin() {
        Object config = catalina.call(context, "getLoginConfig");
        Object method = config == null ? null : catalina.call(config, "getAuthMethod");
        return method != null && !method.equals("NONE");
    }

    boolean isAuthenticator(Object valve) {
        return catalina.type("org.apache.catalina.Authenticator").isInstance(valve);
    }

    HttpServletRequest request(Object[] invocation) {
        return (HttpServletRequest) catalina.get(invocation[0], "getRequest");
    }

    HttpServletResponse response(Object[] invocation) {
        return (HttpServletResponse) catalina.get(invocation[1], "getResponse");
    }

    SignIn signIn(Object[] invocation) {
        Object session = catalina.call(invocation[0], "getSessionInternal", false);
        return session == null
                ? SignIn.NOBODY
                : SignIn.of(
                        request(invocation),
                        catalina.call(session, "getPrincipal"),
                        catalina.call(session, "getNote", FORM_USER_NOTE));
    }
}
