package dev.weir.internal.durable;

import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Meter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** One namespace's rows of {@code weir_buckets}. A row is only ever replaced by one with a greater ticket. */
final class Rows {
    private static final String INSERT = "INSERT INTO weir_buckets"
            + " (namespace, client, meter, route, quota, span, debt, read_at, ends_at, ticket) ";
    private static final String SELECT =
            "SELECT meter, quota, span, client, route, debt, read_at, ticket FROM weir_buckets"
                    + " WHERE namespace = ? AND client BETWEEN ? AND ?";

    /** Those of {@link #INSERT}, after the namespace. */
    private static final List<ToLongFunction<Row>> COLUMNS = List.of(
            Row::key,
            row -> row.meter().id(),
            Row::route,
            row -> row.meter().quota(),
            row -> row.meter().window(),
            Row::debt,
            Row::readAtMillis,
            Row::endsAtMillis,
            Row::ticket);

    /** All nodes lock rows in this order, so they do not deadlock. */
    private static final Comparator<Row> BY_BUCKET = Comparator.comparingLong(Row::key)
            .thenComparingLong(row -> row.meter().id());

    private final long namespace;

    Rows(String namespace) {
        // A number has no collation, under which two names could be equal.
        this.namespace = new DigestHash().add(KeyHash.EMPTY, namespace);
    }

    List<Row> read(Connection connection, KeyRange range) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(SELECT)) {
            bind(select, namespace, range.firstKey(), range.lastKey());
            List<Row> rows = new ArrayList<>();
            try (ResultSet found = select.executeQuery()) {
                while (found.next()) {
                    Meter meter = new Meter(found.getLong(1), found.getLong(2), found.getLong(3));
                    rows.add(new Row(
                            meter,
                            found.getLong(4),
                            found.getLong(5),
                            found.getLong(6),
                            found.getLong(7),
                            found.getLong(8)));
                }
            }
            return rows;
        }
    }

    /** Deletes the rows that ended before that time, and those with no greater ticket than that. */
    int delete(Connection connection, KeyRange range, long endedBeforeMillis, long ticket) throws SQLException {
        try (PreparedStatement delete = connection.prepareStatement("DELETE FROM weir_buckets"
                + " WHERE namespace = ? AND client BETWEEN ? AND ? AND (ends_at < ? OR ticket <= ?)")) {
            bind(delete, namespace, range.firstKey(), range.lastKey(), endedBeforeMillis, ticket);
            return delete.executeUpdate();
        }
    }

    /** @param rows of different buckets */
    void write(Connection connection, List<Row> rows) throws SQLException {
        List<Row> sorted = rows.stream().sorted(BY_BUCKET).toList();
        if (connection.getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
            upsert(connection, sorted);
        } else {
            update(connection, sorted);
            insertMissing(connection, sorted);
        }
    }

    /** One statement for all rows, which is several times as fast as the portable two. */
    private void upsert(Connection connection, List<Row> rows) throws SQLException {
        try (PreparedStatement upsert = connection.prepareStatement(INSERT + "SELECT ?, * FROM unnest("
                + placeholders(COLUMNS.size()) + ") ON CONFLICT (namespace, client, meter) DO UPDATE SET"
                + " debt = excluded.debt, read_at = excluded.read_at, ends_at = excluded.ends_at,"
                + " ticket = excluded.ticket WHERE weir_buckets.ticket < excluded.ticket")) {
            upsert.setLong(1, namespace);
            for (int i = 0; i < COLUMNS.size(); i++) {
                Long[] values = rows.stream().map(COLUMNS.get(i)::applyAsLong).toArray(Long[]::new);
                upsert.setArray(i + 2, connection.createArrayOf("int8", values));
            }
            upsert.executeUpdate();
        }
    }

    private void update(Connection connection, List<Row> rows) throws SQLException {
        try (PreparedStatement update =
                connection.prepareStatement("UPDATE weir_buckets SET debt = ?, read_at = ?, ends_at = ?, ticket = ?"
                        + " WHERE namespace = ? AND client = ? AND meter = ? AND ticket < ?")) {
            for (Row row : rows) {
                long meter = row.meter().id();
                long ticket = row.ticket();
                bind(
                        update,
                        row.debt(),
                        row.readAtMillis(),
                        row.endsAtMillis(),
                        ticket,
                        namespace,
                        row.key(),
                        meter,
                        ticket);
                update.addBatch();
            }
            update.executeBatch();
        }
    }

    /**
     * An earlier reading that another node has inserted since the update counts as missing. Inserting it then fails, and
     * the transaction runs again.
     */
    private void insertMissing(Connection connection, List<Row> rows) throws SQLException {
        // Some databases need a table to select from, and this one has one row.
        try (PreparedStatement insert = connection.prepareStatement(INSERT + "SELECT "
                + placeholders(1 + COLUMNS.size()) + " FROM weir_format WHERE NOT EXISTS (SELECT 1 FROM weir_buckets"
                + " WHERE namespace = ? AND client = ? AND meter = ? AND ticket >= ?)")) {
            for (Row row : rows) {
                LongStream values = COLUMNS.stream().mapToLong(column -> column.applyAsLong(row));
                LongStream later =
                        LongStream.of(namespace, row.key(), row.meter().id(), row.ticket());
                bind(
                        insert,
                        LongStream.concat(LongStream.of(namespace), LongStream.concat(values, later))
                                .toArray());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static void bind(PreparedStatement statement, long... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setLong(i + 1, values[i]);
        }
    }

    private static String placeholders(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }
}
