package dev.weir.internal.login;

import static java.util.Objects.requireNonNull;

import dev.weir.Decision;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides requests before the server authenticates them, under the rules that do not read the principal. The filter
 * applies the others, and takes over the visit of a request that reaches it. One that does not is ended here.
 *
 * <p>The visit gets no carrier yet. One would note that nobody is signed in, as the server has not read the session, and
 * would then take each request of a user who was signed in all along for a successful login.
 */
final class Doorman {
    /** The request attribute that holds an {@link Admission}. */
    private static final String ADMISSION = Doorman.class.getName();

    /** The requests that are decided here, if a rule covers them. */
    enum Scope {
        NOTHING,
        PASSWORDS,
        EVERYTHING
    }

    private record Duty(Gate gate, Scope scope, MissedRequests missed) {}

    private record Admission(Visit visit, SignIn before, Supplier<SignIn> signIn) {
        boolean hasSignedIn() {
            return signIn.get().isNewerThan(before);
        }
    }

    private volatile @Nullable Duty duty;

    void begin(Gate gate, Scope scope) {
        duty = new Duty(gate, scope, new MissedRequests(gate));
    }

    /** Whether {@link #admit} may have anything to do. */
    boolean isGuarding() {
        Duty current = duty;
        return current != null && current.scope != Scope.NOTHING;
    }

    /**
     * Returns the refusal to send, or null if the request may go on.
     *
     * @param signIn tells who is signed in at the time when it is asked
     */
    @Nullable
    Reply admit(HttpServletRequest request, HttpServletResponse response, Supplier<SignIn> signIn) {
        Duty current = requireNonNull(duty);
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            return null;
        }
        LoginView view = new LoginView(request);
        if (current.scope == Scope.PASSWORDS && !view.hasPassword()) {
            return null;
        }
        List<List<String>> readings = view.pathReadings(current.gate);
        // The forms' rules alone are left to the filter: they guard no login, and a provider may need a request's
        // scope.
        if (Gate.FORM_RULES.containsAll(current.gate.rulesFor(view.method(), readings))) {
            return null;
        }
        MissedRequests.noteSeen(request);
        Visit visit = new ServletGate(current.gate).visit(request);
        Decision refusal = visit.decide(view, readings, Stage.BEFORE_AUTHENTICATION);
        if (refusal != null) {
            return visit.refuse(refusal, view, response::getHeaders);
        }
        if (visit.awaitsEnd()) {
            Supplier<SignIn> evidence = visit.countsFailures() ? signIn : () -> SignIn.NOBODY;
            request.setAttribute(ADMISSION, new Admission(visit, evidence.get(), evidence));
        }
        return null;
    }

    /** Says that the server has returned from a request that was admitted. */
    void answered(HttpServletRequest request, HttpServletResponse response) {
        answered(request.getAttribute(ADMISSION), response);
    }

    private static void answered(@Nullable Object noted, HttpServletResponse response) {
        if (noted instanceof Admission admission && admission.visit.carrier() == null) {
            admission.visit.ended(new Ending(
                    response.getStatus(),
                    response.getContentType(),
                    false,
                    response.containsHeader("WWW-Authenticate"),
                    admission.hasSignedIn()));
            admission.visit.close();
        }
    }

    /** Admits or refuses a request, for a hook that calls the rest of the server itself. */
    void around(HttpServletRequest request, HttpServletResponse response, Supplier<SignIn> signIn, Callable<?> rest)
            throws Exception {
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            rest.call();
            return;
        }
        Reply refusal = admit(request, response, signIn);
        if (refusal != null) {
            send(refusal, response);
            return;
        }
        // Undertow may have dropped the request's attributes by the time it returns.
        Object admission = request.getAttribute(ADMISSION);
        try {
            rest.call();
            answered(admission, response);
        } finally {
            close(admission);
        }
    }

    /** Says that a request is over, whoever answered it. One that ended in an exception is a failure. */
    void seeOut(HttpServletRequest request) {
        Duty current = duty;
        if (current == null) {
            return;
        }
        current.missed.reportIfMissed(request);
        if (current.scope != Scope.NOTHING) {
            close(request.getAttribute(ADMISSION));
        }
    }

    private static void close(@Nullable Object noted) {
        if (noted instanceof Admission admission && admission.visit.carrier() == null) {
            admission.visit.close();
        }
    }

    static void send(Reply reply, HttpServletResponse response) throws IOException {
        response.setStatus(reply.status());
        for (Header header : reply.headers()) {
            response.setHeader(header.name(), header.value());
        }
        response.getOutputStream().write(reply.body());
    }
}
