package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Decision;
import dev.weir.RateLimitFilter;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest extends HttpTest {
    private static final String ONE_A_MINUTE = """
            ratelimit.rule.page.path = /page
            ratelimit.rule.page.limit = 1/1m
            """;

    @Test
    void theFourthQuickPostGetsTheDocumentedResponse() throws Exception {
        Site site = deploy("");
        assertThat(site.post("/f/contact").statuses(3)).containsOnly(200);

        Answer answer = site.post("/f/contact").send();

        String id = answer.header("X-Request-Id");
        assertThat(answer.status()).isEqualTo(429);
        assertThat(id).matches("req_[0-7][0-9a-hjkmnp-tv-z]{25}");
        assertThat(answer.header("Retry-After")).isEqualTo("4");
        assertThat(answer.header("Content-Type")).isEqualToIgnoringWhitespace("application/json; charset=utf-8");
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        assertThat(answer.body())
                .isEqualTo("{\"ok\":false,\"error\":{\"code\":\"rate_limited\",\"message\":"
                        + "\"Too many requests. Please slow down.\"},\"request_id\":\"" + id + "\"}");
        assertThat(site.served).hasValue(3);
        assertThat(site.post("/f/contact").send().header("X-Request-Id")).isNotEqualTo(id);
    }

    @Test
    void retryAfterIsRoundedUpAndNeitherEarlyNorLate() throws Exception {
        Call page = spent(deploy(ONE_A_MINUTE));
        clock.advance(Duration.ofMillis(1));
        assertThat(page.send().header("Retry-After")).isEqualTo("60");
        clock.advance(Duration.ofMillis(59_998));
        assertThat(page.send().header("Retry-After")).isEqualTo("1");
        clock.advance(Duration.ofMillis(1));
        assertThat(page.status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            navigate | */*                                                                 | text/html
            cors     | text/html                                                           | application/json
            no-cors  | text/html,application/xhtml+xml                                     | application/json
                     | text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8     | text/html
                     | image/gif, image/jpeg, application/xaml+xml, text/html, */*         | text/html
                     | TEXT/HTML ; Q=0.9 , application/json;q=0.85                         | text/html
                     | text/html;q=1;level=1, application/json;q=0.5                       | text/html
                     | text/html;charset=utf-8                                             | text/html
                     | */*                                                                 | application/json
                     | application/json, text/plain, */*                                   | application/json
                     | text/html;q=0.5, application/json                                   | application/json
                     | text/html;q=0                                                       | application/json
                     | text/html;q=Infinity, */*;q=.2                                      | application/json
                     |                                                                     | application/json
            """)
    void onlyANavigationGetsThePage(String mode, String accept, String type) throws Exception {
        Call page = spent(deploy(ONE_A_MINUTE));
        page = mode == null ? page : page.with("Sec-Fetch-Mode: " + mode);
        page = accept == null ? page : page.with("Accept: " + accept);

        Answer answer = page.send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.header("Content-Type")).isEqualToIgnoringWhitespace(type + ";charset=utf-8");
        assertThat(answer.body()).startsWithIgnoringCase(type.equals("text/html") ? "<!doctype html>" : "{");
        assertThat(answer.body()).contains(answer.header("X-Request-Id"));
        assertThat(answer.header("Retry-After")).isEqualTo("60");
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        assertThat(answer.header("RateLimit")).isEqualTo("\"page\";r=0;t=60");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ko-KR,ko;q=0.9,en-US;q=0.8 | ko
            pt-BR,pt;q=0.9             | pt
            de-DE,de;q=0.9,PT;q=0.3    | pt
            en;q=0.5, ko;q=0.8         | ko
            ko;q=0, fr                 | en
            kok                        | en
            *                          | en
            """)
    void thePageFollowsAcceptLanguage(String accepted, String language) throws Exception {
        Call page = spent(deploy(ONE_A_MINUTE)).with("Sec-Fetch-Mode: navigate", "Accept-Language: " + accepted);

        assertThat(page.send().body())
                .contains("<html lang=\"" + language + "\"")
                .doesNotContain("\uFFFD");
    }

    @Test
    void aRefusedHeadHasTheHeadersAndNoBody() throws Exception {
        Site site = deploy(ONE_A_MINUTE);
        spent(site);

        Answer answer = site.call("HEAD", "/page").send();

        assertThat(answer.header("Retry-After")).isEqualTo("60");
        assertThat(answer.body()).isEmpty();
    }

    @Test
    void theApplicationCanReplacePageAndBodyAndItsFailureFallsBack() throws Exception {
        RefusalRenderer renderer = new RefusalRenderer() {
            @Override
            public Optional<String> page(Refusal refusal, ClientRequest request) {
                return Optional.of("<p>천천히 " + refusal.retryAfter().toSeconds());
            }

            @Override
            public Optional<String> json(Refusal refusal, ClientRequest request) {
                return Optional.of(
                        "[" + Integer.parseInt(request.header("X-Number").orElseThrow()) + "]");
            }
        };
        Call page = spent(deploy(ONE_A_MINUTE, builder -> builder.renderer(renderer)));

        assertThat(page.with("Accept: text/html").send().body()).isEqualTo("<p>천천히 60");
        assertThat(page.with("X-Number: 7").send().body()).isEqualTo("[7]");
        assertThat(page.send().body()).contains("rate_limited");
        assertThat(page.status()).isEqualTo(429);
        assertThat(log.containing("renderer failed")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 1000000000",
                "Transfer-Encoding: chunked",
                "Content-Length: 1000000000\r\nExpect: 100-continue"
            })
    void aRefusedPostIsAnsweredWithoutItsBodyAndSaysThatTheConnectionEnds(String announcement) throws Exception {
        Site site = deploy("ratelimit.form.upload = custom 1/1m");
        site.post("/f/upload").send();
        Call upload = site.post("/f/upload?a=b").with("Content-Type: application/x-www-form-urlencoded", announcement);

        try (Socket socket = upload.open()) {
            Answer answer = Answer.read(socket);

            assertThat(answer.status()).isEqualTo(429);
            assertThat(answer.header("Connection")).isEqualTo("close");
            assertThat(answer.header("Content-Length"))
                    .isEqualTo(String.valueOf(answer.body().length()));
        }
    }

    @Test
    void aPostThatPassesStillHasItsBody() throws Exception {
        Site site = deploy("");
        site.app = (request, response) -> request.getInputStream().transferTo(response.getOutputStream());

        Call post = site.post("/f/contact").with("Content-Type: application/x-www-form-urlencoded");

        assertThat(post.body("name=Ada").send().body()).isEqualTo("name=Ada");
    }

    @ParameterizedTest
    @ValueSource(strings = {"send", "throw", "wrap"})
    void codeRefusesWithItsOwnKeyWhateverItHadBegunAndTheFilterGivesBack(String how) throws Exception {
        Site site = deploy("""
                ratelimit.rule.page.path = /page
                ratelimit.rule.page.limit = 10/1m
                ratelimit.rule.account.limit = 1/1m
                """);
        site.app = (request, response) -> {
            Decision decision =
                    RateLimitFilter.limiter(request.getServletContext()).check("account", "ada");
            response.setHeader("X-Frame-Options", "DENY");
            response.setHeader("Content-Disposition", "attachment");
            response.setContentType("text/csv; charset=ISO-8859-1");
            response.setContentLength(7);
            response.getWriter().print("half");
            if (decision.allowed()) {
                response.getWriter().print(" ok");
            } else if (how.equals("send")) {
                RateLimitFilter.send(decision, request, response);
            } else {
                try {
                    decision.orThrow();
                } catch (RuntimeException e) {
                    throw how.equals("wrap") ? new IllegalStateException(new ServletException(e)) : e;
                }
            }
        };

        Answer answer = spent(site).send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.body()).startsWith("{\"ok\":false").endsWith("\"}");
        assertThat(answer.header("Content-Type")).isEqualToIgnoringWhitespace("application/json; charset=utf-8");
        assertThat(answer.header("RateLimit")).isEqualTo("\"account\";r=0;t=60");
        assertThat(answer.header("X-Frame-Options")).isEqualTo("DENY");
        assertThat(answer.header("Content-Disposition")).isNull();
        assertThat(site.limiter().peek("page", Site.CLIENT).remaining()).isEqualTo(9);
    }

    @Test
    void aRefusalThrownOutsideAnyRuleIsSentToo() throws Exception {
        Site site = deploy("ratelimit.rule.account.limit = 1/1m");
        site.app = (request, response) -> {
            response.setHeader("Content-Encoding", "gzip");
            site.limiter().check("account", "ada").orThrow();
        };

        Answer answer = spent(site).send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.header("Content-Encoding")).isNull();
    }

    @Test
    void nothingOnARefusalInvitesCaching() throws Exception {
        List<String> invitations = List.of("ETag", "Last-Modified", "Expires", "CDN-Cache-Control");
        Site site = deploy(ONE_A_MINUTE);
        site.inFront = (request, plainResponse, chain) -> {
            HttpServletResponse response = (HttpServletResponse) plainResponse;
            invitations.forEach(name -> response.setHeader(name, "set before"));
            response.setHeader("Cache-Control", "public, max-age=600");
            response.addHeader("Set-Cookie", "a=1");
            response.addHeader("Set-Cookie", "b=2");
            chain.doFilter(request, response);
        };
        assertThat(site.get("/page").send().headers().keySet()).containsAll(invitations);

        Answer answer = site.get("/page").send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.headers().keySet()).doesNotContainAnyElementsOf(invitations);
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        assertThat(answer.header("Set-Cookie")).isEqualTo("a=1, b=2");
    }

    @Test
    void anAsynchronousHandlerSendsARefusal() throws Exception {
        Site site = deploy(ONE_A_MINUTE + "ratelimit.rule.page.limit = 9/1m\nratelimit.rule.account.limit = 1/1m");
        site.app = (request, response) -> {
            AsyncContext async = request.startAsync();
            async.start(() -> {
                Decision decision = site.limiter().check("account", "ada");
                try {
                    if (!decision.allowed()) {
                        RateLimitFilter.send(decision, request, response);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                async.complete();
            });
        };

        Answer answer = spent(site).send();

        assertThat(answer.status()).isEqualTo(429);
        assertThat(answer.header("RateLimit")).isEqualTo("\"account\";r=0;t=60");
    }

    private static Call spent(Site site) {
        Call page = site.get("/page");
        assertThat(page.status()).isEqualTo(200);
        return page;
    }
}
