package dev.weir.it.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A PostgreSQL with its default settings, on a free port of loopback and in a directory that goes with it. */
final class Postgres implements AutoCloseable {
    static final String PASSWORD = UUID.randomUUID().toString();

    private static final Path PROGRAMS = Path.of(System.getProperty("postgres.bin"));

    /** PostgreSQL does not run as root. */
    private static final List<String> AS_OWNER = System.getProperty("user.name").equals("root")
            ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups")
            : List.of();

    private final Path home = Path.of(System.getProperty("java.io.tmpdir"), "weir-postgres-" + UUID.randomUUID());
    private final int port = Ports.free();
    private Child server;

    Postgres() {
        try {
            complete("mkdir", home.toString());
            Path password = Files.writeString(home.resolve("password"), PASSWORD);
            complete(
                    program("initdb"), "-D", data(), "-U", "weir", "-A", "scram-sha-256", "--pwfile=" + password, "-N");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start();
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=weir&password=" + PASSWORD;
    }

    void start() {
        server = launch(program("postgres"), "-D", data(), "-h", "127.0.0.1", "-p", String.valueOf(port), "-k", "");
        server.awaitLine("ready to accept connections");
    }

    /** As in a crash: connections break, and the next start recovers from the journal. */
    void crash() {
        complete(program("pg_ctl"), "-D", data(), "stop", "-m", "immediate");
        server.awaitExit();
        server.close();
    }

    /** Until it is closed, every statement on Weir's rows hangs. */
    Connection lock() throws SQLException {
        Connection holder = DriverManager.getConnection(url());
        holder.setAutoCommit(false);
        try (Statement statement = holder.createStatement()) {
            statement.execute("LOCK TABLE weir_buckets");
        }
        return holder;
    }

    /** Returns the number that a query gives, or how many rows another statement has changed. */
    long run(String sql) {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return statement.getUpdateCount();
            }
            ResultSet result = statement.getResultSet();
            assertThat(result.next()).isTrue();
            return result.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What all rows of calendar quotas add up to. */
    long used() {
        return run("SELECT SUM(debt) FROM weir_buckets WHERE span < 0");
    }

    @Override
    public void close() {
        if (server.process().isAlive()) {
            crash();
        }
        complete("rm", "-r", home.toString());
    }

    private String data() {
        return home.resolve("data").toString();
    }

    private static String program(String name) {
        return PROGRAMS.resolve(name).toString();
    }

    private void complete(String... command) {
        try (Child child = launch(command)) {
            assertThat(child.awaitExit()).as(child::log).isZero();
        }
    }

    private Child launch(String... command) {
        List<String> whole = new ArrayList<>(AS_OWNER);
        whole.addAll(List.of(command));
        ProcessBuilder builder =
                new ProcessBuilder(whole).directory(home.getParent().toFile());
        builder.environment().put("LC_ALL", "C");
        return Child.start(
                builder, Node.newLog(Path.of(command[0]).getFileName().toString()));
    }
}
