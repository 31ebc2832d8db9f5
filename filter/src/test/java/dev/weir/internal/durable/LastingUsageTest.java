package dev.weir.internal.durable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.hazelcast.map.IMap;
import dev.weir.FormSettings;
import dev.weir.ManualClock;
import dev.weir.RateLimiter;
import dev.weir.RateLimiterBuilder;
import dev.weir.Rule;
import dev.weir.http.Log;
import dev.weir.internal.adapter.Host;
import dev.weir.kit.Parallel;
import dev.weir.testing.Members;
import dev.weir.testing.Stores;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application sees of its database, on H2. */
class LastingUsageTest {
    private static final String DATABASE = "ratelimit.store.database";

    private final TestDatabase database = new TestDatabase();
    private final ManualClock clock = new ManualClock();
    private final List<RateLimiter> nodes = new ArrayList<>();
    private String namespace = "lasting-" + UUID.randomUUID();
    private int shards = 1;

    @BeforeEach
    void beginMidMonth() {
        clock.set(Instant.parse("2030-03-15T12:00:00Z"));
    }

    @AfterEach
    void close() throws SQLException {
        database.resume();
        nodes.forEach(RateLimiter::close);
        database.close();
    }

    @ParameterizedTest
    @EnumSource
    void quotasBansAndLongLimitsOutliveAStopOfEveryNode(Stores store) {
        RateLimiter before = start(store);
        before.check("monthly", "ann", 60);
        last().check("monthly", "ann", 39);
        before.check("hourly", "ann", 2);
        before.check("brief", "ann", 2);
        ban(before, "ann");

        RateLimiter after = restart(store);

        assertThat(after.check("monthly", "ann").remaining()).isZero();
        assertThat(last().check("monthly", "ann").allowed()).isFalse();
        assertThat(used("hourly", "ann")).isEqualTo(2);
        assertThat(used("brief", "ann")).isZero();
        assertThat(after.check("login", "ann").retryAfter()).isEqualTo(Duration.ofMinutes(10));
    }

    /** A write that scanned the table would need minutes for this. */
    @Test
    @Timeout(60)
    void manyNewClientsAreAllWritten() {
        RateLimiter before = start(Stores.IN_PROCESS);
        IntStream.range(0, 100_000).forEach(client -> before.check("monthly", "client " + client));

        restart(Stores.IN_PROCESS);

        assertThat(IntStream.range(0, 100_000)
                        .mapToLong(client -> used("monthly", "client " + client))
                        .sum())
                .isEqualTo(100_000);
    }

    @ParameterizedTest
    @EnumSource
    void whatIsTakenBackStaysTakenBack(Stores store) {
        RateLimiter first = start(store);
        List.of("ann", "bob", "cy").forEach(client -> first.check("monthly", client, 10));
        ban(first, "ann");
        RateLimiter second = restart(store);
        second.reset("monthly", "ann");
        second.reset("login", "ann");
        second.check("monthly", "bob", 5).giveBack();
        second.check("monthly", "cy", 5).settle(200);

        restart(store);

        assertThat(List.of(used("monthly", "ann"), used("monthly", "bob"), used("monthly", "cy")))
                .containsExactly(0L, 10L, 210L);
        assertThat(last().check("login", "ann").allowed()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void resettingAllEmptiesTheTable(Stores store) {
        shards = 3;
        RateLimiter first = start(store);
        IntStream.range(0, 30).forEach(client -> first.check("monthly", "client " + client));
        restart(store).resetAll();
        last().check("monthly", "ann", 7);

        restart(store);

        assertThat(database.rows()).isEqualTo(1);
        assertThat(used("monthly", "ann")).isEqualTo(7);
    }

    @Test
    void timePassesWhileStoppedAndLapsedRowsAreDeleted() {
        RateLimiter first = start(Stores.IN_PROCESS);
        first.check("monthly", "ann", 9);
        first.check("hourly", "ann", 5);
        ban(first, "ann");
        stop();
        clock.advance(Duration.ofMinutes(24));
        start(Stores.IN_PROCESS);

        assertThat(used("hourly", "ann")).isEqualTo(3);
        assertThat(last().peek("login", "ann").allowed()).isTrue();
        assertThat(database.rows()).isEqualTo(3);
        clock.advance(Duration.ofHours(2));
        soon().until(() -> database.rows() == 1);
        assertThat(database.used()).isEqualTo(9);
        clock.advance(Duration.ofDays(17));
        soon().until(() -> database.rows() == 0);
    }

    @Test
    void usageFollowsAChangeOfStoreOrOfShards() {
        RateLimiter alone = start(Stores.IN_PROCESS);
        for (int i = 0; i < 20; i++) {
            alone.check("monthly", "client " + i, i);
            alone.checkForm("raffle", "198.51.100." + i);
        }
        for (int count : List.of(3, 4)) {
            shards = count;
            restart(Stores.CLUSTER);
            for (int i = 0; i < 20; i++) {
                assertThat(used("monthly", "client " + i)).isEqualTo(i);
                assertThat(last().checkForm("raffle", "198.51.100." + i).retryAfter())
                        .isEqualTo(Duration.ofDays(1));
            }
        }
    }

    @Test
    void aStopWritesWhatHasPassedUnconfirmed() {
        start(Stores.CLUSTER);
        nodes.forEach(node -> node.check("eager", "ann", 3));
        stop();

        assertThat(database.used()).isEqualTo(6);
    }

    @Test
    void aShardThatIsLostIsLoadedAgain() {
        start(Stores.CLUSTER).check("monthly", "ann", 40);
        soon().until(() -> database.used() == 40);

        loseShards();
        last().check("monthly", "ann", 2);

        soon().until(() -> database.used() == 42);
        assertThat(used("monthly", "ann")).isEqualTo(42);
    }

    @ParameterizedTest
    @EnumSource
    void aDatabaseThatIsDownAtTheStartIsAddedLater(Stores store) {
        RateLimiter first = start(store);
        first.check("monthly", "ann", 40);
        first.check("monthly", "bob", 40);
        ban(first, "ann");
        stop();
        database.stop();
        RateLimiter second = start(store);
        second.check("monthly", "ann", 5);
        second.reset("monthly", "bob");
        ban(second, "ann");

        database.resume();

        soon().until(() -> database.used() == 45);
        assertThat(used("monthly", "ann")).isEqualTo(45);
        assertThat(used("monthly", "bob")).isZero();
        assertThat(last().peek("login", "ann").retryAfter()).isEqualTo(Duration.ofMinutes(10));
    }

    @Test
    void resettingAllWhileTheDatabaseIsDownAlsoResetsWhatItHolds() {
        start(Stores.IN_PROCESS).check("monthly", "ann", 40);
        stop();
        database.stop();
        start(Stores.IN_PROCESS).resetAll();
        last().check("monthly", "bob", 3);

        database.resume();

        soon().until(() -> database.used() == 3);
        assertThat(used("monthly", "ann")).isZero();
    }

    @Test
    void namespacesAreApart() {
        String shop = namespace;
        start(Stores.IN_PROCESS).check("monthly", "ann", 40);
        namespace = "blog";
        restart(Stores.IN_PROCESS);
        assertThat(used("monthly", "ann")).isZero();
        last().resetAll();

        namespace = shop;
        restart(Stores.IN_PROCESS);

        assertThat(used("monthly", "ann")).isEqualTo(40);
    }

    @Test
    void nodesThatStartAtOnceAllFindTheTables() {
        try (Log log = new Log()) {
            Parallel.run(
                            8,
                            node -> builder()
                                    .set("ratelimit.namespace", "node " + node)
                                    .set(DATABASE, database.url)
                                    .build())
                    .forEach(nodes::add);
            nodes.forEach(node -> node.check("monthly", "ann"));
            stop();

            assertThat(log.containing("is down")).isEmpty();
            assertThat(database.used()).isEqualTo(8);
        }
    }

    /** Rows outlive releases. A change that breaks this needs a new format, and a way to read this one. */
    @Test
    void formatOneIsPinned() {
        namespace = "shop";
        RateLimiter limiter = start(Stores.IN_PROCESS);
        limiter.check("monthly", "ann", 40);
        limiter.check("hourly", "198.51.100.7");
        limiter.checkForm("raffle", "198.51.100.7");
        ban(limiter, "ann");
        stop();

        assertThat(database.run("SELECT * FROM weir_format")).containsExactly("1");
        assertThat(database.run("SELECT namespace, client, meter, route, quota, span, debt, read_at, ends_at"
                        + " FROM weir_buckets ORDER BY span"))
                .containsExactly(
                        "-4913148104142191180 988974464162977641 2762778351481736563 988974464162977641"
                                + " 100 -1901232000 40 1899806400000 1901232000000",
                        "-4913148104142191180 988974464162977641 -8813367985008445644 988974464162977641"
                                + " 1 600000000000 600000000000 1899806400000 1899807000000",
                        "-4913148104142191180 -87152043713346985 7632389545354411340 -87152043713346985"
                                + " 5 3600000000000 720000000000 1899806400000 1899807120000",
                        "-4913148104142191180 3472262129709917117 -6988692279858882791 -87152043713346985"
                                + " 1 86400000000000 86400000000000 1899806400000 1899892800000");
    }

    @Test
    void aLaterFormatStopsTheStart() {
        start(Stores.IN_PROCESS);
        stop();
        database.run("UPDATE weir_format SET version = 2");

        assertThatThrownBy(() -> start(Stores.IN_PROCESS))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("has format 2, but this release of Weir knows only format 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:nothing://127.0.0.1/app?password=hunter2",
                "postgres://app:hunter2@127.0.0.1/app",
                "java:comp/env/jdbc/missing",
                "bean"
            })
    void aSettingThatNamesNoDatabaseStopsTheStart(String setting) {
        assertThatThrownBy(() -> builder().set(DATABASE, setting).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(DATABASE)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theLogHasNoPasswordEvenIfTheDriverQuotesTheUrl() {
        try (Log log = new Log()) {
            builder().set(DATABASE, "jdbc:h2:relative;PASSWORD=hunter2").build().close();

            assertThat(log.containing("database is down"))
                    .singleElement()
                    .asString()
                    .contains("relative");
            assertThat(log.containing("hunter2")).isEmpty();
        }
    }

    @Test
    void theApplicationsBeanCanBeTheDatabase() {
        Host host = new Host() {
            @Override
            public ClassLoader loader() {
                return ClassLoader.getPlatformClassLoader();
            }

            @Override
            public String contextPath() {
                return namespace;
            }

            @Override
            public List<Map<String, String>> settings() {
                return List.of(Map.of(DATABASE, "bean", "ratelimit.rule.monthly.limit", "100/month"));
            }

            @Override
            public <T> List<T> beans(Class<T> type) {
                return type == DataSource.class ? List.of(type.cast(database.dataSource())) : List.of();
            }
        };
        try (RateLimiter limiter = host.start()) {
            limiter.check("monthly", "ann", 4);
        }

        assertThat(database.used()).isEqualTo(4);
    }

    @Test
    void aConnectionOfTheApplicationsIsHandedBackBetweenRounds() {
        start(Stores.IN_PROCESS).check("monthly", "ann");

        soon().until(() -> database.used() == 1 && database.lent.get() == 0);
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(1));
    }

    private RateLimiterBuilder builder() {
        return RateLimiter.builder()
                .clock(clock)
                .set("ratelimit.namespace", namespace)
                .form("raffle", FormSettings.parse("custom 1/1d"))
                .rule(Rule.named("monthly").key("api-key").limit("100/month"))
                .rule(Rule.named("eager").key("api-key").limit("100/month").confirmAfter())
                .rule(Rule.named("hourly").limit("5/1h"))
                .rule(Rule.named("brief").limit("5/59m"))
                .rule(Rule.named("login").limit("1/1m").ban("10m"));
    }

    /** Returns the first node. */
    private RateLimiter start(Stores store) {
        if (store == Stores.IN_PROCESS) {
            nodes.add(builder().database(database.dataSource()).build());
        } else {
            Members.shared()
                    .forEach(member -> nodes.add(builder()
                            .database(database.dataSource())
                            .hazelcast(member)
                            .set("ratelimit.store.timeout", "30s")
                            .set("ratelimit.cluster.shards", String.valueOf(shards))
                            .build()));
        }
        return nodes.get(0);
    }

    private void stop() {
        boolean shared = nodes.size() == 2;
        nodes.forEach(RateLimiter::close);
        nodes.clear();
        if (shared) {
            loseShards();
        }
    }

    private RateLimiter restart(Stores store) {
        stop();
        return start(store);
    }

    /** The members are other tests' too, so they stay and only forget. */
    private void loseShards() {
        List<IMap<?, ?>> maps = Members.shared().get(0).getDistributedObjects().stream()
                .filter(object -> object instanceof IMap && object.getName().contains(namespace))
                .<IMap<?, ?>>map(object -> (IMap<?, ?>) object)
                .toList();
        assertThat(maps).hasSize(1).first().satisfies(IMap::clear);
    }

    private RateLimiter last() {
        return nodes.get(nodes.size() - 1);
    }

    private long used(String rule, String client) {
        return last().peek(rule, client).usage().get(0).used();
    }

    private static void ban(RateLimiter limiter, String client) {
        limiter.check("login", client);
        assertThat(limiter.check("login", client).retryAfter()).isEqualTo(Duration.ofMinutes(10));
    }
}
