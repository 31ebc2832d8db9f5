package dev.weir.internal.login;

import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.servlet.ServletView;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A request as the server's authentication reads it. That takes a login form below any path, and some servers take it by
 * any method, so each such request is also a POST to {@code /j_security_check}.
 */
final class LoginView implements Request {
    private static final String FORM_ACTION = "j_security_check";

    private final ServletView view;
    private final boolean submitsForm;

    LoginView(HttpServletRequest request) {
        view = new ServletView(request);
        submitsForm =
                view.path().contains(FORM_ACTION) || request.getRequestURI().contains(FORM_ACTION);
    }

    List<List<String>> pathReadings(Gate gate) {
        List<List<String>> readings = new ArrayList<>(view.pathReadings(gate));
        if (submitsForm && !readings.contains(List.of(FORM_ACTION))) {
            readings.add(List.of(FORM_ACTION));
        }
        return readings;
    }

    /** Whether it has a password for one of the Servlet API's own ways to log in. */
    boolean hasPassword() {
        return submitsForm
                || headers("Authorization").stream()
                        .map(line -> line.strip().toLowerCase(Locale.ROOT))
                        .anyMatch(line -> line.startsWith("basic") || line.startsWith("digest"));
    }

    @Override
    public String method() {
        return submitsForm ? "POST" : view.method();
    }

    @Override
    public String host() {
        return view.host();
    }

    @Override
    public String path() {
        return view.path();
    }

    @Override
    public @Nullable String query() {
        return view.query();
    }

    @Override
    public @Nullable String header(String name) {
        return view.header(name);
    }

    @Override
    public List<String> headers(String name) {
        return view.headers(name);
    }

    @Override
    public @Nullable String peer() {
        return view.peer();
    }

    @Override
    public @Nullable String socketPeer() {
        return view.socketPeer();
    }

    /** Asking the server could make it check the password. */
    @Override
    public @Nullable Principal principal() {
        return null;
    }

    @Override
    public boolean mayHaveUnannouncedBody() {
        return view.mayHaveUnannouncedBody();
    }
}
