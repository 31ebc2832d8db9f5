package dev.weir.it.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.spring.small.Parts;
import dev.weir.it.spring.small.Small;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The health indicator and the management port, behind Boot's default security. */
class ActuatorIT {
    private static final String SETTINGS = """
            management.endpoint.health.show-details=always
            management.endpoint.health.probes.enabled=true
            management.health.diskspace.enabled=false
            management.endpoints.web.exposure.include=health,info,metrics
            spring.security.user.password=right
            """;
    private static final String RULES = """
            ratelimit.rule.plain.path=/actuator/info
            ratelimit.rule.user.path=/actuator/metrics
            ratelimit.rule.user.limit=1/1h
            ratelimit.rule.user.key=principal
            """;
    private static final String USER =
            "Authorization: Basic " + Base64.getEncoder().encodeToString("user:right".getBytes(UTF_8));

    private static Boot boot;

    @BeforeAll
    static void start() throws IOException {
        boot = new Boot(Jar.without("actuator", Jar.DATABASE, Jar.JERSEY, Jar.JETTY), Map.of());
    }

    @AfterAll
    static void stop() {
        boot.close();
    }

    @Test
    void theIndicatorTellsOfAMissingPeerAndStaysUp() {
        int port = Ports.free();
        Call site = boot.start(
                Small.class,
                SETTINGS,
                "ratelimit.cluster.bind=127.0.0.1",
                "ratelimit.cluster.port=" + port,
                "ratelimit.cluster.members=127.0.0.1:" + port + ",127.0.0.1:" + Ports.free());
        Call weir = site.get("/actuator/health/weir");
        boot.await("the missing peer", () -> weir.send().body().contains("\"peersMissing\":true"));
        Answer all = site.get("/actuator/health").send();

        assertThat(weir.send().body())
                .contains("\"status\":\"UP\"", "\"degraded\":true", "\"members\":1", "\"databaseDown\":false");
        assertThat(all.status()).isEqualTo(200);
        assertThat(all.body()).contains("\"weir\":");
        assertThat(site.get("/actuator/health/readiness").status()).isEqualTo(200);
    }

    @Test
    void theIndicatorCanBeTurnedOff() {
        Call site = boot.start(Small.class, SETTINGS, "management.health.weir.enabled=false");

        assertThat(site.get("/actuator/health").send().body())
                .contains("\"ping\"")
                .doesNotContain("weir");
    }

    @Test
    void rulesApplyOnASeparateManagementPortAndNoClientPicksItsAddress() {
        int port = Ports.free();
        boot.start(
                Small.class,
                SETTINGS,
                RULES,
                managedOn(port),
                "server.forward-headers-strategy=native",
                "ratelimit.trusted-proxies=192.0.2.1");
        Call management = Call.to(port);

        assertThat(Stream.generate(() ->
                                management.newVisitor().get("/actuator/info").status())
                        .limit(3))
                .containsExactly(401, 401, 429);
        assertThat(management.get("/actuator/metrics").with(USER).statuses(2)).containsExactly(200, 429);
        assertThat(management.get("/actuator/health/weir").statuses(5)).containsOnly(200);
    }

    @Test
    void theyDoSoBesideTheApplicationsOwnFilter() {
        int port = Ports.free();
        boot.start(Small.class, Parts.FilterWithInjectedLimiter.class, SETTINGS, RULES, managedOn(port));

        assertThat(Call.to(port).get("/actuator/info").with(USER).statuses(3)).containsExactly(200, 200, 429);
    }

    private static String managedOn(int port) {
        return "management.server.address=127.0.0.1\nmanagement.server.port=" + port;
    }
}
