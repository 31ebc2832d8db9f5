package dev.weir.internal.servlet;

import static jakarta.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static jakarta.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;

import dev.weir.internal.adapter.Causes;
import dev.weir.internal.adapter.Ending;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what a request under {@code count = failures} shows of its outcome, on whichever thread it shows it. */
final class Evidence {
    private final Set<String> usersAtStart;
    private boolean threw;
    private boolean awaitsAnswer;
    private int errorStatus;
    private Ending latest = new Ending(SC_INTERNAL_SERVER_ERROR, null, true, false, false);

    Evidence(HttpServletRequest request) {
        usersAtStart = Users.of(request);
    }

    /** A client that hangs up on a response that has begun does not change the outcome. A time-out has no cause. */
    synchronized void failed(@Nullable Throwable cause, HttpServletResponse response) {
        if (!response.isCommitted() || Causes.find(cause, IOException.class) == null) {
            threw = true;
            awaitsAnswer = !response.isCommitted();
        }
    }

    synchronized void sentError(int status) {
        errorStatus = status;
    }

    /** The response's status is the one that the client gets, after all: something has answered the failure. */
    synchronized void answered() {
        awaitsAnswer = false;
    }

    /** Whether an error page may yet change the status. A challenge is not kept waiting, as its answer comes at once. */
    synchronized boolean mayMeetErrorPage() {
        return awaitsAnswer || (errorStatus != 0 && !latest.challenges());
    }

    /** Takes note of the request as it stands, since a container may recycle it before it tells of the end. */
    synchronized void observe(HttpServletRequest request, HttpServletResponse response) {
        int status = awaitsAnswer ? SC_INTERNAL_SERVER_ERROR : response.getStatus();
        // An error page that redirects, or says 200, does not turn the error into a success.
        latest = new Ending(
                errorStatus != 0 && status < SC_BAD_REQUEST ? errorStatus : status,
                response.getContentType(),
                threw,
                response.containsHeader("WWW-Authenticate"),
                !usersAtStart.containsAll(Users.of(request))
                        || (!threw && errorStatus == 0 && status < SC_BAD_REQUEST && Users.sentPassword(request)));
    }

    synchronized Ending ending() {
        return latest;
    }
}
