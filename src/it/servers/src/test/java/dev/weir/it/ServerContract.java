package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.it.apps.coded.CodedApplication;
import dev.weir.it.apps.contract.ContractServlet;
import dev.weir.it.apps.contract.annotated.AnnotatedServlets;
import dev.weir.it.apps.contract.rest.ContractResource;
import dev.weir.it.apps.grid.Grid;
import dev.weir.it.apps.probe.ProbeServlet;
import dev.weir.it.apps.wrong.WrongApplication;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Call;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What holds on every server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ServerContract {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String DECLARED_FILTER = """
            <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
              <filter>
                <filter-name>limits</filter-name>
                <filter-class>dev.weir.RateLimitFilter</filter-class>
                <init-param><param-name>ratelimit.forms.default</param-name><param-value>%s</param-value></init-param>
              </filter>
              <filter-mapping><filter-name>limits</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            </web-app>
            """;

    Server server;

    abstract Server newServer() throws IOException;

    War withOwnHazelcast(War war) throws IOException {
        return war.withPackageOf(Grid.class);
    }

    @BeforeAll
    void start() throws IOException {
        server = newServer().start();
    }

    @AfterAll
    void stop() {
        server.close();
    }

    @Nested
    class Transparency extends TransparencyContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class RequestEndings extends EndingContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class InProcess extends ShopContract {
        @Override
        App deployShop() throws IOException {
            return server.deploy(Wars.shop("local"));
        }

        /** It runs beside the shop, whose form provider would allow only two. */
        @Test
        void aWarWithOnlyTheDependencyLimitsItsForms() throws IOException {
            try (App app = server.deploy(Wars.pages("bare"))) {
                assertThat(app.visitor().get("/page/one").statuses(5)).containsOnly(200);
                assertThat(app.visitor().post("/f/contact").form("a=b").statuses(4))
                        .containsExactly(200, 200, 200, 429);
            }
        }
    }

    @Nested
    class InHazelcast extends ShopContract {
        @Override
        App deployShop() throws IOException {
            return server.deploy(Wars.shop("shared").withSettings(Wars.loneMember(Ports.free())));
        }
    }

    @Nested
    class Logins extends LoginContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class Joining extends JoiningContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class Resources extends RestContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class Annotations extends AnnotationContract {
        @Override
        Server server() {
            return server;
        }
    }

    @Nested
    class Filter extends DeployedAdapter {
        @Override
        App deploy() throws IOException {
            return server.deploy(
                    war("by-filter").withPackageOf(ContractServlet.class).withSettings(PATHS));
        }
    }

    @Nested
    class ServletAnnotation extends DeployedAdapter {
        @Override
        App deploy() throws IOException {
            return server.deploy(
                    war("by-servlet").withPackageOf(ContractServlet.class).withPackageOf(AnnotatedServlets.class));
        }
    }

    @Nested
    class RestAnnotation extends DeployedAdapter {
        @Override
        App deploy() throws IOException {
            return server.deploy(
                    war("by-resource").withPackageOf(ContractResource.class).withRest());
        }
    }

    /** Comes first, since a server may keep what it could not deploy. */
    @Test
    @Order(1)
    void fiveDeploymentsLeaveNothingBehind() throws IOException {
        int port = Ports.free();
        try (App probe = server.deploy(new War("probe").withPackageOf(ProbeServlet.class))) {
            for (int cycle = 1; cycle <= 5; cycle++) {
                try (App app = server.deploy(Wars.listed("cycled").withSettings(Wars.loneMember(port)))) {
                    assertThat(app.visitor().get("/api/greeting").statuses(3)).containsExactly(200, 200, 429);
                    assertThat(Ports.isFree(port)).isFalse();
                    assertThat(ours(probe, "/threads")).isNotEmpty();
                    assertThat(ours(probe, "/mbeans")).isNotEmpty();
                    if (cycle == 1) {
                        assertThat(loaders(probe)).hasSize(1);
                    }
                }
                assertThat(Ports.isFree(port)).isTrue();
            }
            await().atMost(PATIENCE).pollInterval(Duration.ofMillis(600)).untilAsserted(() -> {
                assertThat(ours(probe, "/threads")).isEmpty();
                assertThat(ours(probe, "/mbeans")).isEmpty();
                assertThat(loaders(probe)).isEmpty();
            });
        }
    }

    @Test
    void worksUnderAnAbsoluteOrdering() throws IOException {
        War war = Wars.limitedPages("ordered").withFile("WEB-INF/web.xml", """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <absolute-ordering><name>weir</name><name>weir_jaxrs</name></absolute-ordering>
                </web-app>
                """);
        try (App app = server.deploy(war)) {
            assertThat(app.visitor().get("/page/one").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    /** The application's classes and the initializer have to meet the same copy of Weir. */
    @Test
    void aDeclaredFilterWorksUnderAnAbsoluteOrdering() throws IOException {
        String ordering = "<absolute-ordering><name>weir</name><name>weir_jaxrs</name></absolute-ordering></web-app>";
        String descriptor = DECLARED_FILTER.formatted("strict").replace("</web-app>", ordering);
        try (App app = server.deploy(Wars.pages("declared-ordered").withFile("WEB-INF/web.xml", descriptor))) {
            assertThat(app.visitor().post("/f/contact").form("").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    @Test
    void aDeclaredFilterTakesTheAutomaticOnesPlace() throws IOException {
        try (App app = server.deploy(
                Wars.pages("declared").withFile("WEB-INF/web.xml", DECLARED_FILTER.formatted("strict")))) {
            assertThat(app.visitor().post("/f/contact").form("").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    @Test
    void aLimiterBuiltInCodeServesFilterAndAnnotation() throws IOException {
        try (App app = server.deploy(
                Wars.pages("coded").withPackageOf(CodedApplication.class).withRest())) {
            assertThat(app.visitor().get("/page/one").statuses(1)).containsExactly(200);
            assertThat(app.visitor().get("/api/coded").statuses(2)).containsExactly(200, 429);
        }
    }

    @Test
    void aWrongValueStopsDeployment() throws IOException {
        assertStopped(
                Wars.pages("wrong-value").withSettings("ratelimit.forms.default = lenient"),
                "ratelimit.forms.default = \"lenient\"");
        assertStopped(
                Wars.pages("wrong-parameter").withFile("WEB-INF/web.xml", DECLARED_FILTER.formatted("lax")),
                "ratelimit.forms.default = \"lax\"");
    }

    @Test
    void aWrongAnnotationStopsDeploymentAndFreesTheMembersPort() throws IOException {
        int port = Ports.free();
        assertStopped(
                Wars.pages("wrong-annotation")
                        .withPackageOf(WrongApplication.class)
                        .withRest()
                        .withSettings(Wars.loneMember(port)),
                "WrongApplication$Leaf.misspelled() is wrong");
        assertThat(Ports.isFree(port)).isTrue();
    }

    @Test
    void twoWarsDoNotDisturbEachOtherThoughOneHasItsOwnHazelcast() throws IOException {
        String address = Call.newAddress();
        App grid = server.deploy(withOwnHazelcast(Wars.limitedPages("grid"))
                .withSettings("ratelimit.cluster.instance-name = own-grid\nratelimit.store.timeout = 10s"));
        try (grid) {
            assertThat(grid.call().get("/visits").send().body()).isEqualTo("visits 1, members 1");
            assertThat(grid.call().forwardedFor(address).get("/page/one").statuses(3))
                    .containsExactly(200, 200, 429);

            try (App other = server.deploy(Wars.listed("other").withSettings(Wars.loneMember(Ports.free())))) {
                assertThat(other.call().forwardedFor(address).get("/page/one").statuses(3))
                        .containsExactly(200, 200, 429);
                assertThat(other.call()
                                .forwardedFor(address)
                                .get("/api/greeting/checked")
                                .statuses(3))
                        .containsExactly(200, 200, 429);
                assertThat(grid.call().get("/visits").send().body()).isEqualTo("visits 2, members 1");
            }

            assertThat(grid.call().get("/visits").send().body()).isEqualTo("visits 3, members 1");
            assertThat(grid.call().forwardedFor(address).get("/page/one").statuses(1))
                    .containsExactly(429);
        }
        await().untilAsserted(() -> assertThat(grid.log()).contains("Running after Weir has stopped: true"));
    }

    /** Deploys one application here and on another server, and spends one visitor's allowances on both. */
    void assertSharesAllowancesWith(Server other) throws IOException {
        int here = Ports.free();
        int there = Ports.free();
        try (Server started = other.start();
                App first = server.deploy(Wars.listed("pair").withSettings(Wars.member(here, here, there)))) {
            App second = started.deploy(Wars.listed("pair").withSettings(Wars.member(there, here, there)));
            for (String path : List.of("/page/one", "/api/greeting", "/api/greeting/checked")) {
                String address = Call.newAddress();
                assertThat(List.of(first, second, first, second))
                        .map(node -> node.call().forwardedFor(address).get(path).status())
                        .containsExactly(200, 200, 429, 429);
            }
            second.close();
        }
    }

    void assertStopped(War war, String reason) throws IOException {
        server.assertRefuses(war, reason);
    }

    static List<String> ours(App probe, String path) {
        return probe.call()
                .get(path)
                .send()
                .body()
                .lines()
                .filter(line -> line.matches("(?i)(hz\\.weir|weir|dev\\.weir|com\\.hazelcast.*weir-).*"))
                .toList();
    }

    static List<String> loaders(App probe) {
        String name = "dev.weir.internal.engine.Limiter";
        return probe.call()
                .get("/classes?name=" + name)
                .send()
                .body()
                .lines()
                .filter(line -> line.contains(name))
                .toList();
    }
}
