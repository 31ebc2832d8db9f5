package dev.weir.internal.durable;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Weir's two tables. Any number of nodes may make them at once, and none needs the right to if they are there. */
final class Schema {
    /** Covers the columns, and how keys, meters and namespaces are hashed. */
    static final int FORMAT = 1;

    private static final String VERSION = "SELECT MAX(version) FROM weir_format";

    /** The tables are a later release's. */
    static final class LaterFormat extends SQLException {
        private static final long serialVersionUID = 1;

        LaterFormat(int found) {
            super("The table weir_format says that weir_buckets has format " + found
                    + ", but this release of Weir knows only format " + FORMAT
                    + ". Run the later release, or point ratelimit.store.database at another database.");
        }
    }

    private Schema() {}

    /** Makes what is missing. */
    static void ensure(Connection connection) throws SQLException {
        ensureTable(connection, VERSION, "CREATE TABLE weir_format (version INTEGER NOT NULL PRIMARY KEY)");
        int version = number(connection, VERSION);
        if (version > FORMAT) {
            throw new LaterFormat(version);
        } else if (version == 0) {
            update(connection, "INSERT INTO weir_format (version) VALUES (" + FORMAT + ")");
        }
        ensureTable(connection, "SELECT COUNT(*) FROM weir_buckets WHERE 0 = 1", """
                CREATE TABLE weir_buckets (
                  namespace BIGINT NOT NULL,
                  client BIGINT NOT NULL,
                  meter BIGINT NOT NULL,
                  route BIGINT NOT NULL,
                  quota BIGINT NOT NULL,
                  span BIGINT NOT NULL,
                  debt BIGINT NOT NULL,
                  read_at BIGINT NOT NULL,
                  ends_at BIGINT NOT NULL,
                  ticket BIGINT NOT NULL,
                  PRIMARY KEY (namespace, client, meter))""");
    }

    /** Not every database has IF NOT EXISTS. A node that loses the race to create fails, and its next attempt passes. */
    private static void ensureTable(Connection connection, String probe, String definition) throws SQLException {
        try {
            number(connection, probe);
        } catch (SQLException missing) {
            connection.rollback();
            try {
                update(connection, definition);
            } catch (SQLException refused) {
                throw new SQLException(
                        missing.getMessage() + ", and creating the table failed: " + refused.getMessage(),
                        refused.getSQLState());
            }
        }
    }

    private static int number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            return result.next() ? result.getInt(1) : 0;
        }
    }

    private static void update(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
        connection.commit();
    }
}
