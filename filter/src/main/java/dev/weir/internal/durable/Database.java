package dev.weir.internal.durable;

import dev.weir.internal.work.Waits;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one thread's transactions, each within a time limit, and logs going down and coming back once each. */
final class Database implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long SLOW_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(12);
    private static final long CLOSE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MAX_HANGING = 16;

    /** A transaction did not succeed, and that has been logged. It has no cause, which might quote the URL. */
    static final class Down extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final Connector connector;
    private final List<Session> hanging = new ArrayList<>();
    private @Nullable Session session;
    private CompletableFuture<?> running = CompletableFuture.completedFuture(true);
    private boolean closed;
    private volatile boolean failed;
    private volatile boolean slow;

    Database(Connector connector) {
        this.connector = connector;
    }

    /** Whether a transaction has failed since it last {@link #worked}. */
    boolean hasFailed() {
        return failed;
    }

    boolean isDown() {
        return failed || slow;
    }

    <T> T call(Session.Work<T> work) throws Down {
        CompletableFuture<T> result = start(work);
        slow = !Waits.upTo(SLOW_NANOS, result);
        if (!Waits.upTo(GIVE_UP_NANOS - SLOW_NANOS, result)) {
            result.completeExceptionally(new SQLTimeoutException(
                    "No answer within " + TimeUnit.NANOSECONDS.toSeconds(GIVE_UP_NANOS) + " s"));
            leaveSession(0);
        }
        try {
            return result.join();
        } catch (CompletionException e) {
            report(e.getCause() == null ? e : e.getCause());
            throw new Down();
        } finally {
            slow = false;
        }
    }

    /** A whole round has passed without a failure. One transaction proves little: a database may be read-only. */
    void worked() {
        if (failed) {
            failed = false;
            LOG.log(Level.INFO, "Weir's database is back.");
        }
    }

    /** Called between rounds of work, so that the application's pool is not short of a connection. */
    synchronized void rest() {
        if (session != null && connector.lends) {
            session.release();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        leaveSession(CLOSE_NANOS);
        running.completeExceptionally(new SQLException("The limiter has been closed"));
    }

    private synchronized <T> CompletableFuture<T> start(Session.Work<T> work) {
        hanging.removeIf(Session::hasEnded);
        if (closed || hanging.size() >= MAX_HANGING) {
            return CompletableFuture.failedFuture(new SQLException("No further connection may be opened"));
        }
        session = session != null ? session : new Session(connector);
        CompletableFuture<T> result = session.start(work);
        running = result;
        return result;
    }

    private synchronized void leaveSession(long nanos) {
        if (session != null) {
            session.end(nanos);
            hanging.add(session);
            session = null;
        }
    }

    private synchronized void report(Throwable failure) {
        if (!failed && !closed) {
            LOG.log(
                    Level.WARNING,
                    "Weir's database is down (" + connector.explain(failure)
                            + "). Counting goes on, and the database catches up when it is back.");
        }
        failed = true;
    }
}
