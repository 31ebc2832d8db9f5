package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.RateLimitFilter;
import dev.weir.kit.Answer;
import jakarta.servlet.DispatcherType;
import java.util.EnumSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathTest extends HttpTest {
    private static final String LOGIN = """
            ratelimit.rule.login.path = /account/login
            ratelimit.rule.login.limit = 1/1m
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/account/login/",
                "/account//login",
                "//account/login",
                "/account/%6Cogin",
                "/account/%6cogin?x=1",
                "/account/./login",
                "/account/x/../login",
                "/account/x/%2e%2E/login",
                "/account/x/..;/login",
                "/account/login;jsessionid=1",
                "/account;a=b/login;c",
                "/account/;/login",
                "/account%2Flogin",
                "/account/login/.",
                "/account/login.json",
                "/account/login.en.csv/",
                "/account/login/index.jsp"
            })
    void noSpellingDodgesARule(String spelling) throws Exception {
        Site site = deploy(LOGIN);

        assertThat(site.post(spelling).status()).isEqualTo(200);
        assertThat(site.post("/account/login").status()).isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://localhost/shop-", "/%73hop-", "/x/../shop-", "/./shop-"})
    void norDoesASpellingOfTheContextPath(String start) throws Exception {
        Site site = deploy(LOGIN);
        String target = site.contextPath.replace("/shop-", start) + ";v=1/account/login";

        assertThat(site.absolute("POST", target).with("Host: localhost").statuses(2))
                .containsExactly(200, 429);
    }

    @ParameterizedTest
    @CsvSource({
        "contact, CONTACT",
        "contact, c%6Fntact",
        "contact, contact;x=1",
        "contact, contact/",
        "contact, x/../contact",
        "7, 007",
        "7, +7",
        "7, %2B7",
        "0, -0",
        "7, %D9%A7",
        "caf%C3%A9, CAFE%CC%81",
        "stra%C3%9Fe, STRA%E1%BA%9EE",
        "a%2Fb, A%2fB"
    })
    void noSpellingOfAFormsIdBuysANewBucket(String id, String spelling) throws Exception {
        Site site = deploy("ratelimit.forms.default = custom 1/1m");

        assertThat(site.post("/f/" + id).status()).isEqualTo(200);
        assertThat(site.post("/f/" + spelling).status()).isEqualTo(429);
        assertThat(site.post("/f/other").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/*, /api, true",
        "/api/*, /api/a/b, true",
        "/api/*, /apix, false",
        "/*, /, true",
        "/, /, true",
        "/, /a, false",
        "/a/*/c, /a/b/c, true",
        "/a/*/c, /a/b/b/c, false",
        "/a/{id}, /a/1, true",
        "/a/{id}, /a, false",
        "/a/{id}, /a/1/2, false",
        "/a, /A, false",
        "/문의, /%EB%AC%B8%EC%9D%98, true",
        "/a%20b, /a%20b, true",
        "/a+b, /a+b, true",
        "'/a, /b', /b, true"
    })
    void patternsMatchWholeSegments(String pattern, String path, boolean limited) throws Exception {
        Site site = deploy(LOGIN + "ratelimit.rule.login.path = " + pattern);

        assertThat(site.get(path).statuses(2)).containsExactly(200, limited ? 429 : 200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/api/public/../secret", "/api/secret/../public/x", "/api/public%2Fx", "/api/public/%2e%2e/x"})
    void anExclusionHoldsOnlyIfEveryReadingOfThePathIsExcluded(String spelling) throws Exception {
        Site site = deploy(LOGIN + "ratelimit.rule.login.path = /api/*\nratelimit.rule.login.exclude = /api/public/*");

        assertThat(site.get(spelling).statuses(2)).containsExactly(200, 429);
    }

    @Test
    void pathsAreMatchedWhateverTheServletMapping() throws Exception {
        Site site = deployDeclared(context -> {
            context.setInitParameter("ratelimit.rule.pages.path", "/a/b, /c/d.do, /e");
            context.setInitParameter("ratelimit.rule.pages.limit", "3/1d");
            context.getServletHandler().getServletMappings()[0].setPathSpecs(new String[] {"/a/*", "*.do", "/"});
        });

        assertThat(Stream.of("/a/b", "/c/d.do", "/e", "/a/b")
                        .map(path -> site.get(path).status()))
                .containsExactly(200, 200, 200, 429);
    }

    @Test
    void aSuffixBuysNoBucketAndJoinsNoneThatDiffer() throws Exception {
        Site site = deploy(LOGIN + "ratelimit.rule.login.path = /users/{name}\nratelimit.rule.login.key = path:name");

        assertThat(Stream.of("ann", "ann.json", "ann.lee", "ann.kim")
                        .map(name -> site.get("/users/" + name).status()))
                .containsExactly(200, 429, 200, 200);
    }

    @Test
    void aPagesFilesAreNotThePage() throws Exception {
        Site site = deploy(
                LOGIN,
                builder -> {},
                context -> context.getServletHandler().getServletMappings()[0].setPathSpec("/"));

        assertThat(site.get("/account/login.css").statuses(2)).containsOnly(200);
        assertThat(site.post("/account/login.do").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void headCountsAsGetAndLetterCaseHidesNoMethod() throws Exception {
        Site site = deploy(LOGIN + "ratelimit.rule.login.methods = get");

        assertThat(site.call("HEAD", "/account/login").status()).isEqualTo(200);
        assertThat(site.get("/account/login").status()).isEqualTo(429);
        assertThat(site.call("get", "/account/login").status()).isEqualTo(429);
        assertThat(site.post("/account/login").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FORWARD", "INCLUDE", "ASYNC", "ERROR"})
    void aRequestIsChargedOnceWhateverDispatchFollows(DispatcherType dispatch) throws Exception {
        Site site = deploy("ratelimit.rule.all.path = /*, /start\nratelimit.rule.all.limit = 10/1m");
        site.app = (request, response) -> {
            if (request.getDispatcherType() == dispatch) {
                response.getWriter().print("dispatched");
                return;
            }
            switch (dispatch) {
                case FORWARD -> request.getRequestDispatcher("/next").forward(request, response);
                case INCLUDE -> request.getRequestDispatcher("/next").include(request, response);
                case ASYNC -> request.startAsync().dispatch();
                default -> response.sendError(Site.WITH_ERROR_PAGE);
            }
        };

        Answer answer = site.get("/start").send();

        assertThat(answer.body()).isEqualTo("dispatched");
        assertThat(answer.header("RateLimit")).isEqualTo("\"all\";r=9;t=54");
        assertThat(site.limiter().peek("all", Site.CLIENT).remaining()).isEqualTo(9);
    }

    @Test
    void aSecondFilterDoesNotChargeAgain() throws Exception {
        Site site = deployDeclared(context -> {
            context.setInitParameter("ratelimit.form.contact", "custom 2/1d");
            context.addFilter(RateLimitFilter.class, "/*", EnumSet.of(DispatcherType.REQUEST));
        });

        assertThat(site.post("/f/contact").statuses(3)).containsExactly(200, 200, 429);
    }
}
