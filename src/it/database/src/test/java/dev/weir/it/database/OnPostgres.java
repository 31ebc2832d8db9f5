package dev.weir.it.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a new database, and ends the nodes that the test has started. */
abstract class OnPostgres {
    static final Path HAZELCAST = Node.jar("hazelcast");

    final Postgres postgres = new Postgres();

    private final List<Node> nodes = new ArrayList<>();

    @AfterEach
    void endAll() {
        nodes.forEach(Node::close);
        postgres.close();
        assertThat(nodes).noneMatch(node -> node.log().contains(Postgres.PASSWORD));
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(200));
    }

    /** Begins to start a node that has the database's URL. */
    Node withUrl(Path hazelcast, String settings) {
        return kept(new Node(hazelcast, "ratelimit.store.database = " + postgres.url() + "\n" + settings));
    }

    /** Starts a node that has the JNDI name of Tomcat's pool, and no cluster. */
    Node withPool(String name) {
        return kept(new Node(HAZELCAST, "ratelimit.store.database = " + name, postgres.url()))
                .awaitServing();
    }

    private Node kept(Node node) {
        nodes.add(node);
        return node;
    }
}
