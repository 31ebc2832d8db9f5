package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Rule;
import dev.weir.kit.Answer;
import dev.weir.kit.Call;
import dev.weir.kit.Parallel;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Resolver;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.security.Principal;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleKeysTest extends BothStoresTest {
    private static final String API = "ratelimit.api.path = /api/*\nratelimit.api.limit = 2/1m\n";
    private static final String OTHER = "198.51.100.8";
    private static final String RULE = """
            ratelimit.rule.docs.path = /docs/{id}
            ratelimit.rule.docs.limit = 1/1m
            ratelimit.rule.docs.key =\s""";

    @Test
    void theApiIsLimitedOnlyOnceItsPathIsSet() throws Exception {
        assertThat(deploy("").get("/api/items").send().fields()).isEmpty();
        assertThat(deploy("ratelimit.api.path = /api/*")
                        .get("/api/items")
                        .send()
                        .fields())
                .containsExactly("RateLimit: \"api\";r=99;t=60", "RateLimit-Policy: \"api\";q=100;w=60");
    }

    @Test
    void bothSpellingsOfAKeyShareABucketFromAnyAddress() throws Exception {
        Call items = deploy(API).get("/api/items");

        assertThat(items.with("Authorization: bearer   k1").status()).isEqualTo(200);
        assertThat(items.with("x-api-key: k1", "Authorization: Bearer k1")
                        .from(OTHER)
                        .status())
                .isEqualTo(200);
        assertThat(items.with("X-API-Key: k1").status()).isEqualTo(429);
        assertThat(items.with("X-API-Key: K1").status()).isEqualTo(200);
    }

    @Test
    void addingTheOtherHeaderBuysNothingAndARefusalSpendsNeitherKey() throws Exception {
        Call items = deploy(API).get("/api/items");
        items.with("X-API-Key: k1").send();

        assertThat(items.with("X-API-Key: k1", "Authorization: Bearer a").send().header("RateLimit"))
                .isEqualTo("\"api\";r=0;t=30");
        assertThat(items.with("X-API-Key: k1", "Authorization: Bearer b").status())
                .isEqualTo(429);
        assertThat(items.with("X-API-Key: b", "Authorization: Bearer k1").status())
                .isEqualTo(429);
        assertThat(items.with("X-API-Key: b").passesOf(3)).isEqualTo(2);
    }

    @Test
    void withNoKeyTheAddressCountsAndAKeyCannotPoseAsIt() throws Exception {
        Call items = deploy(API).get("/api/items");

        assertThat(items.with("X-API-Key: " + Site.CLIENT).from(OTHER).passesOf(3))
                .isEqualTo(2);
        assertThat(items.with("Authorization: Basic YTpi").status()).isEqualTo(200);
        assertThat(items.with("Authorization: Bearer", "X-API-Key:").statuses(2))
                .containsExactly(200, 429);
    }

    @Test
    void inventedKeysShareAGuardThatIsNotListed() throws Exception {
        Call items = deploy(API + "ratelimit.api.guard = 5/1m").get("/api/items");

        assertThat(IntStream.range(0, 8)
                        .filter(i -> items.with("X-API-Key: " + i).status() == 200))
                .hasSize(5);

        Answer refused = items.with("X-API-Key: k1").send();
        assertThat(refused.header("Retry-After")).isEqualTo("12");
        assertThat(refused.fields()).isEmpty();
        assertThat(items.with("X-API-Key: k1").from(OTHER).passesOf(3)).isEqualTo(2);
    }

    @Test
    void confirmedKeysSkipTheGuardAndUnknownOnesOrAFailureCountByAddress() throws Exception {
        Resolver numbers = new Resolver() {
            @Override
            public String name() {
                return "numbers";
            }

            @Override
            public Optional<String> identify(ClientRequest request) {
                return request.apiKey().filter(key -> Integer.parseInt(key) > 0);
            }
        };
        Call items = deploy(
                        API + "ratelimit.api.guard = 3/1m\nratelimit.api.resolver = numbers",
                        builder -> builder.resolver(numbers))
                .get("/api/items");

        assertThat(IntStream.range(1, 6).map(i -> items.with("X-API-Key: " + i).status()))
                .containsOnly(200);
        assertThat(Stream.of("-1", "broken", "-2")
                        .map(key -> items.with("X-API-Key: " + key).status()))
                .containsExactly(200, 200, 429);
        assertThat(log.containing("resolver numbers failed")).hasSize(1);
    }

    @Test
    void aKeyGetsItsWholeLimitAndInventedKeysShareSixTimesThat() throws Exception {
        Site site = deploy("ratelimit.api.path = /api/*\nratelimit.api.limit = 700/1h");
        Call items = site.get("/api/items");

        assertThat(Parallel.run(8, 710, i -> items.with("X-API-Key: k").status()))
                .filteredOn(status -> status == 200)
                .hasSize(700);
        assertThat(site.limiter().check("api", "k2").remaining()).isEqualTo(699);
        Call few = deploy("ratelimit.api.path = /api/*\nratelimit.api.limit = 2/1h")
                .get("/api/items");
        assertThat(IntStream.range(0, 20)
                        .filter(i -> few.with("X-API-Key: k" + i).status() == 200))
                .hasSize(12);
    }

    @ParameterizedTest
    @CsvSource({
        "123, 0123, 429",
        "123, +123, 429",
        "123, 124, 200",
        "aB, ab, 200",
        "0f8fad5b-d9cb-469f-a165-70867728950e, 0F8FAD5B-D9CB-469F-A165-70867728950E, 429"
    })
    void anIdInThePathIsCountedByItsValue(String id, String other, int status) throws Exception {
        Site site = deploy(RULE + "path:id");

        assertThat(site.get("/docs/" + id).status()).isEqualTo(200);
        assertThat(site.get("/docs/" + other).status()).isEqualTo(status);
    }

    @Test
    void aHeaderThatNeverArrivesIsReported() throws Exception {
        Site site = deploy(RULE + "header:X-Tenant");

        site.get("/docs/1").statuses(44);

        assertThat(log.containing("header X-Tenant")).hasSameSizeAs(site.limiters());
    }

    @Test
    void aPathThatBeginsWithTheContextPathIsEnforced() throws Exception {
        Site site = deploy("");
        site.limiters()
                .forEach(limiter -> limiter.setRules(
                        Rule.named("login").path(site.contextPath + "/login").limit("1/1h")));

        assertThat(site.get("/login").statuses(2)).containsExactly(200, 429);
        assertThat(log.containing(site.contextPath + "/login, /login")).isNotEmpty();
    }

    @Test
    void anOverLongKeyIsRefused() throws Exception {
        Call items = deploy(API).get("/api/items");
        Call docs = deploy(RULE + "ip + header:X-Team").get("/docs/1");

        assertThat(items.with("Authorization: Bearer " + "k".repeat(8192)).status())
                .isEqualTo(200);
        assertThat(items.with("Authorization: Bearer " + "k".repeat(8193)).status())
                .isEqualTo(400);
        assertThat(docs.with("X-Team: " + "k".repeat(8193)).status()).isEqualTo(400);
    }

    @Test
    void joinedPartsMakeOneKeyAndAMissingOneIsTheAddress() throws Exception {
        Site site = deploy(RULE + "header:X-Team + path:id");

        assertThat(site.get("/docs/bc").with("X-Team: a").status()).isEqualTo(200);
        assertThat(site.get("/docs/b%63;x").with("x-team: a").from(OTHER).status())
                .isEqualTo(429);
        assertThat(site.get("/docs/c").with("X-Team: ab").status()).isEqualTo(200);
        assertThat(site.get("/docs/bc").statuses(2)).containsExactly(200, 429);
        assertThat(site.get("/docs/bc").from(OTHER).status()).isEqualTo(200);
    }

    @Test
    void globalCountsEveryoneTogether() throws Exception {
        Site site = deploy(RULE + "global");

        assertThat(site.get("/docs/1").status()).isEqualTo(200);
        assertThat(site.get("/docs/2").from(OTHER).status()).isEqualTo(429);
    }

    @Test
    void aPrincipalIsCountedAndItsAbsenceLoggedOncePerNode() throws Exception {
        Site site = deploy(RULE + "principal");
        site.inFront = (request, response, chain) -> chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public Principal getUserPrincipal() {
                        return getHeader("X-User") == null ? null : () -> getHeader("X-User");
                    }
                },
                response);
        Call docs = site.get("/docs/1");

        assertThat(docs.with("X-User: ada").status()).isEqualTo(200);
        assertThat(docs.with("X-User: ada").from(OTHER).status()).isEqualTo(429);
        assertThat(log.containing("counts by principal")).isEmpty();
        assertThat(docs.passesOf(4)).isEqualTo(1);
        assertThat(log.containing("counts by principal")).hasSameSizeAs(site.limiters());
    }

    @Test
    void aRequestUnderSeveralRulesIsChargedToAllOrNone() throws Exception {
        Site site = deploy(RULE + "path:id\nratelimit.rule.all.path = /*\nratelimit.rule.all.limit = 5/1m");

        assertThat(site.get("/docs/1").passesOf(4)).isEqualTo(1);
        assertThat(site.get("/other").passesOf(5)).isEqualTo(4);
        assertThat(site.get("/docs/2").status()).isEqualTo(429);
        assertThat(site.get("/docs/2").from(OTHER).status()).isEqualTo(200);
    }

    @Test
    void namespacesKeepApplicationsApart() throws Exception {
        assertThat(deploy(API).get("/api/items").passesOf(3)).isEqualTo(2);
        assertThat(deploy(API).get("/api/items").passesOf(3)).isEqualTo(2);
    }
}
