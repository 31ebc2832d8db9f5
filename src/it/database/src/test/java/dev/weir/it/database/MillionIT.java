package dev.weir.it.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kit.Ports;
import org.junit.jupiter.api.Test;

/** The aim is a load in under 10 s. The time is printed, since a busy machine may take longer. */
class MillionIT extends OnPostgres {
    private static final int QUOTAS = 1_000_000;

    /** The shard's cursor and its ticket. */
    private static final int OWN_COUNTS = 2;

    @Test
    void aMillionQuotasAreThereWhenANodeBeginsToServe() {
        Node first = withUrl(HAZELCAST, "").awaitServing();
        assertThat(first.request("ann").passesOf(7)).isEqualTo(7);
        first.stop();
        postgres.run("""
                INSERT INTO weir_buckets
                SELECT namespace, hashint8extended(n, 0), meter, hashint8extended(n, 0),
                       quota, span, debt, read_at, ends_at, ticket
                FROM weir_buckets, generate_series(2, %d) AS n""".formatted(QUOTAS));

        load("in the process", "", 7);
        load("in a cluster", """
                ratelimit.cluster.members = 127.0.0.1:%1$d
                ratelimit.cluster.bind = 127.0.0.1
                ratelimit.cluster.port = %1$d
                """.formatted(Ports.free()), 8);
    }

    private void load(String where, String settings, int usedByAnn) {
        Node node = withUrl(HAZELCAST, settings).awaitServing();

        assertThat(node.health("LiveBuckets")).isEqualTo(String.valueOf(QUOTAS + OWN_COUNTS));
        assertThat(node.usedBy("ann")).isEqualTo(usedByAnn);
        node.log()
                .lines()
                .filter(line -> line.contains("Weir loaded"))
                .forEach(line -> System.out.println(where + ": " + line));
        node.stop();
    }
}
