package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.it.apps.cache.Provider;
import dev.weir.it.apps.chat.Chat;
import dev.weir.it.apps.early.EarlyUser;
import dev.weir.it.apps.produced.Limits;
import dev.weir.it.apps.secured.Security;
import dev.weir.it.apps.unnamed.Unnamed;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Call;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weir beside what an application already has: it disturbs none of that, and none of that turns it off. */
abstract class JoiningContract {
    abstract Server server();

    @Test
    void aListenerThatWasAddedInCodeGetsTheLimiter() throws IOException {
        War war = Wars.limitedPages("early")
                .withPackageOf(EarlyUser.class)
                .withWebXml(Wars.declaredFilter("/*"))
                .withFile(
                        "WEB-INF/classes/META-INF/services/jakarta.servlet.ServletContainerInitializer",
                        EarlyUser.class.getName());
        try (App app = server().deploy(war)) {
            assertThat(app.call().forwardedFor("198.51.100.7").get("/page/one").statuses(2))
                    .containsExactly(200, 429);
            assertThat(app.visitor().post("/f/declared").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    @Test
    void theApplicationsJCacheProviderStaysTheOnlyOne() throws IOException {
        assumeFalse(server().hasHazelcast(), "The server's Hazelcast is a provider already");
        War war = Wars.pages("cache")
                .withPackageOf(Provider.class)
                .withLibraries("javax.cache|com.github.ben-manes|com.typesafe");
        try (App app = server().deploy(war)) {
            assertThat(app.call().get("/provider").send().body()).isEqualTo("CaffeineCachingProvider");
        }
    }

    @Test
    void springSecuritysLoginIsLimitedAndItsUsersAreSeen() throws IOException {
        War war = Wars.spring("secured").withPackageOf(Security.class).withSettings("""
                        ratelimit.trusted-proxies = 127.0.0.1
                        ratelimit.rule.login.path = /login
                        ratelimit.rule.login.limit = 3/15m
                        ratelimit.rule.user.path = /page/*
                        ratelimit.rule.user.limit = 2/1h
                        ratelimit.rule.user.key = principal
                        """);
        try (App app = server().deploy(war)) {
            assertThat(app.visitor()
                            .post("/login")
                            .form("username=ann&password=wrong")
                            .statuses(5))
                    .containsExactly(302, 302, 302, 429, 429);
            assertThat(List.of(app.visitor(), app.visitor(), app.visitor()))
                    .map(visitor -> LoginContract.basic(visitor, Server.PASSWORD)
                            .get("/page/one")
                            .status())
                    .containsExactly(200, 200, 429);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void webSocketHandshakesAreLimited(boolean declared) throws IOException {
        War war = Wars.pages("chat-" + declared)
                .withPackageOf(Chat.class)
                .withWebXml(declared ? Wars.declaredFilter("/*") : "")
                .withSettings("ratelimit.rule.chat.path = /chat\nratelimit.rule.chat.limit = 2/1h");
        try (App app = server().deploy(war)) {
            Call handshake = app.call()
                    .get("/chat")
                    .with("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13")
                    .with("Sec-WebSocket-Key: d2Vpci1oYW5kc2hha2UtMQ==");

            assertThat(Stream.generate(() -> handshake.sendForHead().status()).limit(3))
                    .containsExactly(101, 101, 429);
        }
    }

    @Test
    void theFilterUsesTheApplicationsOwnCdiBean() throws IOException {
        try (App app = server().deploy(Wars.pages("produced")
                .withPackageOf(Limits.class)
                .withRest()
                .withCdi())) {
            assertThat(app.call().get("/api/injected").statuses(1)).containsExactly(200);
            assertThat(app.call().get("/page/one").statuses(2)).containsExactly(200, 429);
            assertThat(app.call().get("/api/injected").statuses(1)).containsExactly(429);
        }
    }

    @Test
    void aBuiltLimiterThatWouldShareAnotherApplicationsBucketsStopsDeployment() throws IOException {
        War war = Wars.pages("unnamed").withPackageOf(Unnamed.class).withSettings(Wars.loneMember(Ports.free()));

        server().assertRefuses(war, "ratelimit.namespace");
    }

    @Test
    void microProfileConfigIsRead() throws IOException {
        assumeTrue(server().isFullPlatform(), "The server has no MicroProfile Config");
        // On Payara a filter that throws would hide the configuration of each WAR that its thread deploys next.
        for (int i = 0; i < 3; i++) {
            server().assertRefuses(Wars.pages("mistaken" + i).withSettings("ratelimit.forms.default = lax"), "\"lax\"");
        }
        War war = Wars.pages("microprofile").withFile("WEB-INF/classes/META-INF/microprofile-config.properties", """
                        mp.config.profile = prod
                        ratelimit.rule.mp.path = ${pages.base:/page}/one
                        ratelimit.rule.mp.limit = 50/1h
                        %prod.ratelimit.rule.mp.limit = 2/1h, 5/1d
                        %dev.ratelimit.enabled = false
                        """);
        try (App app = server().deploy(war)) {
            assertThat(app.call().get("/page/one").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    @Test
    void aClusterSettingWithoutHazelcastStopsDeploymentWithTheLinesToAdd() throws IOException {
        assumeFalse(server().hasHazelcast(), "The server has Hazelcast");
        War war = Wars.pages("no-hazelcast")
                .withSettings(Wars.loneMember(Ports.free()))
                .withoutJar("hazelcast");

        server().assertRefuses(war, "<groupId>com.hazelcast</groupId>", "<artifactId>hazelcast</artifactId>");
    }

    @Test
    void aRequestThatTheFiltersMappingLeavesOutIsReportedButAnExemptOneIsNot() throws IOException {
        War war = Wars.limitedPages("narrow")
                .withWebXml(Wars.declaredFilter("/page/*"))
                .withSettings("ratelimit.allow = 198.51.100.7");
        try (App app = server().deploy(war)) {
            assertThat(app.call().forwardedFor("198.51.100.7").get("/page/one").statuses(3))
                    .containsOnly(200);
            assertThat(app.visitor().post("/f/contact").statuses(5)).containsOnly(200);

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(app.log()).containsOnlyOnce("was answered before Weir saw it"));
            assertThat(app.log()).doesNotContain("under pages");
        }
    }
}
