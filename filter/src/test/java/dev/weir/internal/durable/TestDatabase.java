package dev.weir.internal.durable;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** An empty H2 database, whose data source can be made to fail or to hang. */
final class TestDatabase implements AutoCloseable {
    final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    final AtomicInteger lent = new AtomicInteger();

    private final Connection own;
    private volatile boolean down;
    private volatile CompletableFuture<Boolean> answering = CompletableFuture.completedFuture(true);

    TestDatabase() {
        try {
            own = DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    DataSource dataSource() {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(url);
        return faulty(DataSource.class, source);
    }

    void stop() {
        down = true;
    }

    void hang() {
        answering = new CompletableFuture<>();
    }

    /** What hangs goes on hanging, as on a connection to a host that is gone. */
    CompletableFuture<Boolean> failOver() {
        CompletableFuture<Boolean> old = answering;
        answering = CompletableFuture.completedFuture(true);
        return old;
    }

    void resume() {
        down = false;
        answering.complete(true);
    }

    /** Returns the rows, if there are any, with spaces between their columns. */
    List<String> run(String sql) {
        try (Statement statement = own.createStatement()) {
            List<String> rows = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet found = statement.getResultSet();
                while (found.next()) {
                    StringJoiner row = new StringJoiner(" ");
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        row.add(found.getString(i));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    long rows() {
        return number("COUNT(*)");
    }

    /** What all rows of calendar quotas add up to. */
    long used() {
        return number("COALESCE(SUM(CASE WHEN span < 0 THEN debt END), 0)");
    }

    @Override
    public void close() throws SQLException {
        own.close();
    }

    private long number(String expression) {
        return Long.parseLong(run("SELECT " + expression + " FROM weir_buckets").get(0));
    }

    private <T> T faulty(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    answering.join();
                    if (method.getName().equals("close")) {
                        lent.decrementAndGet();
                    } else if (down) {
                        throw new SQLException("Connection refused");
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        if (result instanceof Connection connection) {
                            lent.incrementAndGet();
                            return faulty(Connection.class, connection);
                        }
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
