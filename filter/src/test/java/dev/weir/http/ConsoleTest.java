package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.console.ConsoleServlet;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Overview;
import dev.weir.internal.manage.RateLimiterMXBean;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.csrf.CsrfTokenRequestAttributeHandler;

/** The console, and the same in JMX. */
class ConsoleTest extends BothStoresTest {
    private static final String KEY = "wk_7c1e55d0a2b84f3a9f3a";
    private static final String SUPPORT = "X-Role: support";

    private Site site;

    @BeforeEach
    void mountTheConsole() throws Exception {
        site = deploy("""
                ratelimit.api.path = /api/*
                ratelimit.api.limit = 1/1h
                ratelimit.rule.account.limit = 1/1h
                """, builder -> {}, context -> {
            context.addServlet(ConsoleServlet.class, "/console").setInitParameter("role", "support");
            context.addServlet(ConsoleServlet.class, "/unguarded");
            context.addServlet(
                    new ServletHolder(new ConsoleServlet(request -> request.getHeader("X-Owner") != null)), "/own");
        });
        site.inFront = (request, response, chain) -> chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public boolean isUserInRole(String role) {
                        return role.equals(getHeader("X-Role"));
                    }
                },
                response);
    }

    @Test
    void itServesOnlyTheRoleOrWhatPassesTheCheck() {
        assertThat(site.get("/console").with(SUPPORT).send().body()).contains("Nobody is being refused");
        assertThat(site.get("/own").with("X-Owner: yes").status()).isEqualTo(200);

        for (Call call : List.of(
                site.get("/console"),
                site.get("/console").with("X-Role: customer"),
                site.post("/console").with("Sec-Fetch-Site: same-origin").form("find=x"),
                site.get("/own").with(SUPPORT))) {
            Answer answer = call.send();
            assertThat(answer.status()).isEqualTo(403);
            assertThat(answer.body()).isEmpty();
        }
    }

    @Test
    void withNeitherItServesNobody() {
        Answer answer = site.get("/unguarded").with(SUPPORT).send();

        assertThat(answer.status()).isGreaterThanOrEqualTo(400);
        assertThat(answer.body()).doesNotContain("Refused now");
    }

    @Test
    void aClientIsFoundByItsRequestIdAndUnblocked() {
        String requestId = block().header("X-Request-Id");

        String found = post("find=" + requestId).body();
        assertThat(found.substring(found.indexOf("id=\"result\""), found.indexOf("id=\"refused\"")))
                .contains("****9f3a", "value=\"" + listedId() + "\"");
        assertThat(post("unblock=" + listedId()).header("Location")).isEqualTo("?done=reset");

        assertThat(api().statuses(2)).containsExactly(200, 429);
        assertThat(log.containing("has unblocked the client")).hasSize(1);
    }

    @Test
    void aLookUpByKeyShowsTheUsageAndNotTheKey() {
        block();

        assertThat(post("find=" + KEY).body())
                .contains("1 of 1/1h", "Has to wait 1 h")
                .doesNotContain(KEY);
        assertThat(post("find=nobody").body()).contains("Nothing found");
    }

    @Test
    void aResetByKeySaysWhetherItFoundAnything() {
        block();

        assertThat(post("rule=account&key=" + KEY).header("Location")).isEqualTo("?done=nothing");
        assertThat(post("rule=api&key=" + KEY).header("Location")).isEqualTo("?done=reset");
        assertThat(post("rule=apj&key=" + KEY).body()).contains("The nearest is api");
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
        "Origin: https://elsewhere.example",
        "Origin: null",
        "Accept: text/html"
    })
    void anotherSiteCannotUnblock(String header) {
        block();

        assertThat(site.post("/console")
                        .with(SUPPORT, "Sec-Fetch-Mode: navigate", header)
                        .form("unblock=" + listedId())
                        .status())
                .isEqualTo(403);
        assertThat(site.get("/console?unblock=" + listedId()).with(SUPPORT).status())
                .isEqualTo(200);

        assertThat(api().status()).isEqualTo(429);
    }

    @Test
    void anotherSiteMayLinkToItButNotReadIt() {
        Call foreign = site.get("/console").with(SUPPORT, "Sec-Fetch-Site: cross-site");

        assertThat(foreign.with("Sec-Fetch-Mode: navigate").status()).isEqualTo(200);
        assertThat(foreign.with("Sec-Fetch-Mode: cors").status()).isEqualTo(403);
    }

    @Test
    void overPlainHttpItsOwnOriginWillDo() {
        Call own = site.post("/console").with(SUPPORT, "Host: shop.example:8080", "Origin: http://shop.example:8080");

        assertThat(own.form("find=nobody").status()).isEqualTo(200);
    }

    @Test
    void itsFormsCarrySpringSecuritysCsrfToken() {
        CsrfFilter security = new CsrfFilter(new CookieCsrfTokenRepository());
        security.setRequestHandler(new CsrfTokenRequestAttributeHandler());
        site.inFront = security;
        block();
        String page = site.get("/own")
                .with("X-Owner: yes", "Cookie: XSRF-TOKEN=t0ken")
                .send()
                .body();

        List<String> tokens = Pattern.compile("method=\"post\"[^>]*>\\s*<input [^>]*name=\"_csrf\" value=\"([^\"]+)")
                .matcher(page)
                .results()
                .map(field -> field.group(1))
                .toList();

        assertThat(tokens).as("look-up, unblock and reset").containsExactly("t0ken", "t0ken", "t0ken");
        assertThat(Stream.of("wrong", "t0ken")
                        .map(token -> site.post("/own")
                                .with("X-Owner: yes", "Cookie: XSRF-TOKEN=t0ken", "Sec-Fetch-Site: same-origin")
                                .form("_csrf=" + token + "&unblock=" + listedId())
                                .status()))
                .containsExactly(403, 303);
        assertThat(api().status()).isEqualTo(200);
    }

    @Test
    void textStaysText() {
        site.limiter().check("account", "\"><b>bold</b>{}");
        site.limiter().check("account", "\"><b>bold</b>{}");

        Answer page = site.get("/console?method=GET&path=/%22%3E%3Cb%3E")
                .with(SUPPORT)
                .send();

        assertThat(page.body()).contains("&quot;&gt;&lt;b&gt;bold&lt;/b&gt;{}").doesNotContain("<b>");
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'none'");
    }

    @Test
    void theChartHasTheLastHourOfAllNodes() {
        api().statuses(4);
        assertThat(traffic().refused().get(59)).isEqualTo(3);

        waitSeconds(59 * 60);
        assertThat(traffic().passed()).startsWith(1L, 0L);
        assertThat(site.get("/console").with(SUPPORT).send().body()).contains("1 passed", "3 refused");

        waitSeconds(60);
        assertThat(traffic().refused()).containsOnly(0L);
    }

    @Test
    void jmxOffersTheSame() throws Exception {
        String requestId = block().header("X-Request-Id");
        RateLimiterMXBean bean = Beans.of(site).get(0);
        String line = listedId() + " api: ****9f3a, 1 refused, wait 3600 s";

        assertThat(bean.refused()).containsExactly(line);
        assertThat(bean.findRefused(requestId)).containsExactly(line);
        assertThat(bean.explain("GET", "/api/orders"))
                .singleElement()
                .asString()
                .contains("by api-key");
        assertThat(bean.rules().toString()).contains("1 passed, 1 refused");
        assertThat(bean.nodes()).hasSameSizeAs(site.limiters());
        assertThat(bean.unblock(listedId())).isTrue();
        assertThat(api().status()).isEqualTo(200);
    }

    @Test
    void jmxNamesItsParameters() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = new ObjectName("dev.weir:type=RateLimiter,namespace=\"" + site.contextPath + "\"");

        assertThat(Arrays.stream(server.getMBeanInfo(name).getOperations())
                        .flatMap(operation -> Arrays.stream(operation.getSignature()))
                        .map(MBeanParameterInfo::getName))
                .containsOnly("rule", "key", "formId", "address", "method", "path", "requestIdOrKey", "id");
    }

    private Answer block() {
        api().send();
        return api().send();
    }

    private Call api() {
        return site.get("/api/orders").with("X-API-Key: " + KEY);
    }

    private Answer post(String form) {
        return site.post("/console")
                .with(SUPPORT, "Sec-Fetch-Site: same-origin")
                .form(form)
                .send();
    }

    private String listedId() {
        return site.limiter().refused().get(0).id();
    }

    private Overview.Traffic traffic() {
        return Gate.of(site.limiter()).overview().rules().stream()
                .filter(traffic -> traffic.rule().name().equals("api"))
                .findFirst()
                .orElseThrow();
    }
}
