package dev.weir.it.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** One node without a cluster, whose database is Tomcat's pool. */
class OutageIT extends OnPostgres {
    @Test
    void requestsGoOnWhileTheDatabaseIsDownOrHangsAndItCatchesUp() throws SQLException {
        Node node = withPool("java:comp/env/" + TomcatMain.POOL);
        assertThat(node.health("Database")).isEqualTo("UP");

        postgres.crash();
        assertThat(node.request("ann").passesOf(30)).isEqualTo(30);
        awaitDatabase(node, "DOWN");
        postgres.start();
        awaitDatabase(node, "UP");
        assertThat(postgres.used()).isEqualTo(30);

        // A request that waited for the database would not end while the lock is held.
        try (Connection lock = postgres.lock()) {
            assertThat(node.request("ann").passesOf(10)).isEqualTo(10);
            awaitDatabase(node, "DOWN");
            assertThat(node.usedBy("ann")).isEqualTo(40);
            lock.rollback();
        }
        soon().until(() -> postgres.used() == 41);
        node.stop();
        assertThat(node.log()).doesNotContain("appears to have started a thread named [weir");
    }

    @Test
    void aNodeStartsWhileTheDatabaseIsDownAndAddsItsUsageLater() {
        Node first = withPool(TomcatMain.POOL);
        assertThat(first.request("ann").passesOf(30)).isEqualTo(30);
        first.stop();
        postgres.crash();

        Node second = withPool(TomcatMain.POOL);
        assertThat(second.health("Database")).isEqualTo("DOWN");
        assertThat(second.request("ann").passesOf(5)).isEqualTo(5);
        postgres.start();

        awaitDatabase(second, "UP");
        assertThat(postgres.used()).isEqualTo(35);
        assertThat(second.usedBy("ann")).isEqualTo(35);
    }

    private static void awaitDatabase(Node node, String state) {
        soon().until(() -> node.health("Database").equals(state));
    }
}
