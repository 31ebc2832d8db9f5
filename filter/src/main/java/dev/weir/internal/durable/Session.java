package dev.weir.internal.durable;

import dev.weir.internal.work.Chores;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread with at most one connection. JDBC has no time-out that covers every call, so a session that hangs is left
 * behind. It is never interrupted, since that would close an embedded database's files.
 */
final class Session {
    /** A kept connection may have gone stale, and two nodes' transactions may collide. */
    private static final int ATTEMPTS = 3;

    /** One transaction, which is safe to run again. */
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final Connector connector;
    private final ThreadFactory threads = Chores.threads("weir-jdbc");
    private final ExecutorService thread = Executors.newSingleThreadExecutor(threads);
    private volatile @Nullable Connection connection;
    private boolean autoCommitted;

    Session(Connector connector) {
        this.connector = connector;
    }

    <T> CompletableFuture<T> start(Work<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                result.complete(commit(work));
            } catch (Throwable e) {
                disconnect();
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    /** Hands the connection back, without waiting for that. */
    void release() {
        thread.execute(this::disconnect);
    }

    /** Ends the session, and cuts its connection if it is still busy after that long. */
    void end(long nanos) {
        release();
        thread.shutdown();
        try {
            thread.awaitTermination(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Connection busy = connection;
        if (busy != null) {
            threads.newThread(() -> quietly(() -> busy.abort(Runnable::run))).start();
        }
    }

    boolean hasEnded() {
        return thread.isTerminated();
    }

    private <T> T commit(Work<T> work) throws Exception {
        for (int attempt = 1; ; attempt++) {
            Connection open = connect();
            try {
                T result = work.run(open);
                open.commit();
                return result;
            } catch (SQLException e) {
                if (attempt == ATTEMPTS || thread.isShutdown()) {
                    throw e;
                }
                disconnect();
            }
        }
    }

    private Connection connect() throws Exception {
        Connection open = connection;
        if (open == null) {
            connection = open = connector.open();
            autoCommitted = open.getAutoCommit();
            open.setAutoCommit(false);
        }
        return open;
    }

    /** Some pools lend a connection out again as it was left. */
    private void disconnect() {
        Connection open = connection;
        if (open != null) {
            quietly(() -> {
                try (open) {
                    open.rollback();
                    open.setAutoCommit(autoCommitted);
                }
            });
            connection = null;
        }
    }

    private void quietly(AutoCloseable closing) {
        try {
            closing.close();
        } catch (Exception e) {
            System.getLogger("dev.weir").log(Level.DEBUG, () -> "A connection did not close: " + connector.explain(e));
        }
    }
}
