package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Decision;
import dev.weir.RateLimiter;
import dev.weir.internal.manage.RateLimiterMXBean;
import dev.weir.kit.Call;
import dev.weir.spi.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnblockTest extends BothStoresTest {
    private final List<Refusal> refusals = new CopyOnWriteArrayList<>();
    private Site site;

    @BeforeEach
    void deployRules() throws Exception {
        site = deploy("""
                ratelimit.rule.login.path = /login
                ratelimit.rule.login.limit = 2/1h
                ratelimit.rule.login.ban = 1d
                ratelimit.rule.docs.path = /docs/{id}
                ratelimit.rule.docs.limit = 2/1h
                ratelimit.rule.docs.key = header:X-Team + path:id
                ratelimit.api.path = /api/*
                ratelimit.api.limit = 2/1h
                """, builder -> builder.listener(refusals::add));
    }

    @Test
    void lookingSpendsNothingAndAResetLiftsTheBanOnEveryNodeWithinASecond() {
        RateLimiter limiter = site.limiter();
        Call login = site.post("/login");
        login.send();
        assertThat(limiter.peek("login", Site.CLIENT).remaining()).isEqualTo(1);
        assertThat(login.passesOf(5)).isEqualTo(1);

        Decision state = limiter.peek("login", "198.51.100.7");
        limiter.reset("login", "198.51.100.7");
        limiter.resetForm("contact", "198.51.100.7");
        waitSeconds(1);

        assertThat(state.retryAfter()).isEqualTo(Duration.ofDays(1));
        assertThat(login.statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void jmxLooksAtAndResetsOneClient() throws Exception {
        RateLimiterMXBean bean = Beans.of(site).get(0);
        Call api = site.get("/api/items").with("X-API-Key: k1");
        Call neighbour = site.post("/f/contact").from("198.51.100.8");
        Stream.of(api, site.post("/f/contact"), neighbour).forEach(call -> call.statuses(5));

        assertThat(bean.peek("api", "k1")).isEqualTo("LIMITED by api, retry after 1800 s");
        assertThat(bean.peekForm("Contact", Site.CLIENT)).isEqualTo("LIMITED by forms, retry after 4 s");
        bean.reset("api", "k1");
        bean.resetForm("Contact", Site.CLIENT);
        waitSeconds(1);

        assertThat(bean.peek("api", "k1")).isEqualTo("ALLOWED, 2 left (nothing found for this key)");
        assertThat(api.passesOf(3)).isEqualTo(2);
        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(3);
        assertThat(neighbour.passesOf(2)).isZero();
        assertThatThrownBy(() -> bean.peek("logn", "x")).hasMessageContaining("The nearest is login");
    }

    @Test
    void theKeyThatTheListenerHeardResetsThatClient() {
        List<Call> calls = List.of(
                site.post("/login").from("2001:db8::9"),
                site.get("/api/items"),
                site.get("/api/items").with("X-API-Key: k1"),
                site.get("/docs/1").with("X-Team: red"),
                site.get("/docs/1"),
                site.get("/docs/203.0.113.9"));

        for (Call call : calls) {
            call.statuses(2);
            String requestId = call.send().header("X-Request-Id");
            Refusal heard = refusals.get(refusals.size() - 1);
            assertThat(heard.requestId()).isEqualTo(requestId);

            site.limiter().reset(heard.rule(), heard.key());
            waitSeconds(1);

            assertThat(call.passesOf(2)).as(heard.key()).isEqualTo(2);
        }
        assertThat(refusals).hasSameSizeAs(calls);
    }

    @Test
    void resetAllRefillsThisNamespaceAlone() throws Exception {
        Call otherApplication = deploy("").post("/f/contact");
        Stream.of(site.post("/login"), site.post("/f/contact"), otherApplication)
                .forEach(call -> call.statuses(5));

        Beans.of(site).get(0).resetAll();
        waitSeconds(1);

        assertThat(site.post("/login").passesOf(3)).isEqualTo(2);
        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(3);
        assertThat(otherApplication.passesOf(2)).isZero();
    }
}
