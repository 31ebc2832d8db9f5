package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.it.apps.borrowing.BorrowsTheGrid;
import dev.weir.it.apps.datagrid.DataGridServlet;
import dev.weir.it.apps.probe.ProbeServlet;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Payara;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Call;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** What holds on Payara with its data grid on, beside what holds on every server. */
abstract class PayaraContract extends ServerContract {
    private static final String REMEDY = "is Payara's data grid, which cannot load Weir's classes. Remove";

    @Nested
    class MicroProfile extends MicroProfileContract {
        @Override
        Server server() {
            return server;
        }
    }

    /** Comes before any deployment that fails, which the server may keep. */
    @Test
    @Order(2)
    void instancesThatTheGridJoinsShareTheirCountsWithNoSetting() throws IOException {
        try (App probe = server.deploy(probe())) {
            try (App shop = server.deploy(limited("shop", ""));
                    App blog = server.deploy(limited("blog", ""));
                    App apart = server.deploy(limited("apart", "ratelimit.cluster.data-grid = false"))) {
                String early = Call.newAddress();
                assertThat(statuses(early, shop, shop, shop)).containsExactly(200, 200, 429);
                assertThat(lines(probe, "/grid/beside"))
                        .as("a lone instance's ports")
                        .isEmpty();
                assertThat(lines(probe, "/grid/objects")).isEmpty();

                try (Server second = ((Payara) server).neighbour().start()) {
                    patiently().until(() -> lines(probe, "/grid/beside").size() == 2);
                    try (App shop2 = second.deploy(limited("shop", ""));
                            App blog2 = second.deploy(limited("blog", ""));
                            App apart2 = second.deploy(limited("apart", "ratelimit.cluster.data-grid = false"))) {
                        String visitor = Call.newAddress();
                        assertThat(statuses(early, shop2)).containsExactly(429);
                        assertThat(statuses(visitor, shop, shop2, shop, shop2)).containsExactly(200, 200, 429, 429);
                        assertThat(statuses(visitor, blog2, blog, blog2, blog)).containsExactly(200, 200, 429, 429);
                        assertThat(statuses(visitor, apart, apart, apart2, apart2))
                                .containsOnly(200);

                        assertThat(lines(probe, "/grid/objects"))
                                .containsExactlyInAnyOrder(
                                        "dev.weir.members.%2Fshop [String=String]",
                                        "dev.weir.members.%2Fblog [String=String]");
                        assertThat(lines(probe, "/grid/beside"))
                                .hasSize(2)
                                .allSatisfy(PayaraContract::assertListensOnTheGridsInterfaceAlone);
                    }
                    assertThat(statuses(early, shop)).containsExactly(429);
                }
                patiently().until(() -> lines(probe, "/grid/members").size() == 1);
            }

            assertThat(lines(probe, "/grid/objects")).isEmpty();
            assertThat(lines(probe, "/grid/beside")).isEmpty();
            patiently().untilAsserted(() -> {
                assertThat(ours(probe, "/threads")).isEmpty();
                assertThat(loaders(probe)).isEmpty();
            });
        }
    }

    @Test
    void theGridItselfIsRefusedBeforeAnythingIsWritten() throws IOException {
        try (App probe = server.deploy(probe())) {
            String name = lines(probe, "/grid/name").get(0);
            for (War war : List.of(
                    Wars.pages("passed").withPackageOf(BorrowsTheGrid.class),
                    Wars.pages("named").withSettings("ratelimit.cluster.instance-name = " + name))) {
                try (App app = server.deploy(war)) {
                    patiently().untilAsserted(() -> assertThat(app.log()).contains(REMEDY));
                    assertThat(Call.to(app.uri("/page/one")).status()).isIn(404, 503);
                }
            }

            assertThat(lines(probe, "/grid/objects")).isEmpty();
        }
    }

    private static void assertListensOnTheGridsInterfaceAlone(String port) throws IOException {
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port)).close();
        assertThatThrownBy(() -> new Socket("127.0.0.2", Integer.parseInt(port)).close())
                .isInstanceOf(ConnectException.class);
    }

    private static War probe() throws IOException {
        return new War("grid-probe").withPackageOf(DataGridServlet.class).withPackageOf(ProbeServlet.class);
    }

    /** A busy machine must not make an instance fall back on its own count. */
    private static War limited(String name, String setting) throws IOException {
        return Wars.limitedPages(name).withSettings("ratelimit.store.timeout = 30s\n" + setting);
    }

    private static List<Integer> statuses(String visitor, App... inTurn) {
        return Stream.of(inTurn)
                .map(app -> Call.to(app.uri("/page/one")).forwardedFor(visitor).status())
                .toList();
    }

    private static List<String> lines(App probe, String path) {
        return Call.to(probe.uri(path)).send().body().lines().toList();
    }

    private static ConditionFactory patiently() {
        return Awaitility.await().atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofMillis(600));
    }
}
