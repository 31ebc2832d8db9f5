package dev.weir.jaxrs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.ManualClock;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.spi.Refusal;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.glassfish.jersey.server.ResourceConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the annotation's elements mean. How servers find it is tested in src/it/servers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RateLimitedTest {
    private static final String CLIENT = "198.51.100.7";
    private static final Rule SEARCH = Rule.named("search").limit("2/1h");

    private final ManualClock clock = new ManualClock();
    private final List<Refusal> refusals = new CopyOnWriteArrayList<>();
    private final RateLimiter limiter = RateLimiter.builder()
            .clock(clock)
            .rule(SEARCH)
            .listener(refusals::add)
            .build();
    private final Api api = new Api(new ResourceConfig(Resource.class, OwnFilters.class)
            .register(new RateLimitFeature(limiter, request -> CLIENT)));

    @Path("/")
    public static class Resource {
        @GET
        @Path("bare")
        @RateLimited
        public String bare() {
            return "ok";
        }

        @GET
        @Path("named")
        @RateLimited(name = "reports", limit = "2/1m")
        public String named() {
            return "ok";
        }

        @GET
        @Path("namesake")
        @RateLimited(name = "reports", limit = "2/1m")
        public String namesake() {
            return "ok";
        }

        @GET
        @Path("configured")
        @RateLimited(rule = "search")
        public String configured() {
            return "ok";
        }

        @GET
        @Path("trial")
        @RateLimited(limit = "1/1h", dryRun = true)
        public String trial() {
            return "ok";
        }

        @GET
        @Path("quiet")
        @RateLimited(limit = "1/1h", headers = false)
        public String quiet() {
            return "ok";
        }

        @GET
        @Path("banning")
        @RateLimited(limit = "1/1s", ban = "15m")
        public String banning() {
            return "ok";
        }

        @GET
        @Path("heavy")
        @RateLimited(limit = "10/1h", cost = "4")
        public String heavy() {
            return "ok";
        }

        @POST
        @Path("upload")
        @RateLimited(limit = "10/1h", cost = "content-bytes")
        public String upload(String body) {
            return body;
        }

        @GET
        @Path("tenants/{tenant}")
        @RateLimited(limit = "1/1h", key = "path:tenant")
        public String tenant() {
            return "ok";
        }

        @GET
        @Path("status/{status}")
        @RateLimited(limit = "2/1h", countFailures = true, failureStatuses = "401")
        public Response status(@PathParam("status") int status) {
            return Response.status(status).build();
        }

        @GET
        @Path("marked")
        @RateLimited(limit = "1/1h", countFailures = true)
        public Response marked() {
            return RateLimitFeature.markFailed(Response.status(303)).build();
        }

        @GET
        @Path("accounts/{account}")
        @RateLimited(limit = "3/1h")
        public String account(@PathParam("account") String account, @Context RateLimiter limiter) {
            limiter.check("search", account).orThrow();
            return "ok";
        }
    }

    /** Turns impostors away, and grants any origin that asks. */
    public static class OwnFilters implements ContainerRequestFilter, ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            if (request.getHeaderString("X-Impostor") != null) {
                request.abortWith(Response.status(403).build());
            }
        }

        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            if (request.getHeaderString("Origin") != null) {
                response.getHeaders().add("Access-Control-Allow-Origin", request.getHeaderString("Origin"));
                response.getHeaders().add("Access-Control-Expose-Headers", "ETag");
            }
        }
    }

    @BeforeEach
    void refill() {
        limiter.setRules(SEARCH);
        limiter.resetAll();
        refusals.clear();
    }

    @AfterAll
    void stop() {
        api.close();
        limiter.close();
    }

    @Test
    void aBareAnnotationHasTheStandardPresetUnderANameThatNeverChanges() {
        assertThat(api.get("/bare").headers().allValues("RateLimit-Policy"))
                .containsExactly("\"resource-bare-fde2e45f-1m\";q=5;w=60, \"resource-bare-fde2e45f-10s\";q=3;w=10");
        assertThat(api.gets(3, "/bare")).containsExactly(200, 200, 429);
    }

    @Test
    void aNameIsSharedByEqualDeclarationsAndKnownToCode() {
        assertThat(api.get("/named").headers().allValues("RateLimit")).containsExactly("\"reports\";r=1;t=30");
        assertThat(api.gets(2, "/namesake")).containsExactly(200, 429);
        limiter.reset("reports", CLIENT);
        assertThat(api.gets(1, "/named")).containsExactly(200);
    }

    @Test
    void aConfiguredRuleIsFollowedThroughChanges() {
        assertThat(api.gets(3, "/configured")).containsExactly(200, 200, 429);
        limiter.setRules(SEARCH.limit("1/1h"));
        assertThat(api.gets(2, "/configured")).containsExactly(200, 429);
    }

    @Test
    void aRuleWaitsForAuthenticationOnlyWhileItsKeyNeedsThePrincipal() {
        HttpRequest.Builder impostor = api.request("/configured").header("X-Impostor", "yes");
        assertThat(api.statuses(3, impostor)).containsExactly(403, 403, 429);
        limiter.setRules(SEARCH.key("principal"));
        assertThat(api.statuses(3, impostor)).containsOnly(403);
    }

    @Test
    void aDryRunReportsAndNeitherRefusesNorSendsFields() {
        assertThat(api.get("/trial").headers().allValues("RateLimit")).isEmpty();
        assertThat(api.gets(1, "/trial")).containsExactly(200);
        assertThat(refusals).singleElement().matches(Refusal::dryRun);
    }

    @Test
    void fieldsCanBeTurnedOff() {
        assertThat(api.get("/quiet").headers().allValues("RateLimit")).isEmpty();
        HttpResponse<String> refusal = api.get("/quiet");
        assertThat(refusal.headers().allValues("RateLimit")).isEmpty();
        assertThat(refusal.headers().allValues("Retry-After")).containsExactly("3600");
    }

    @Test
    void aBanOutlastsTheWindow() {
        assertThat(api.gets(2, "/banning")).containsExactly(200, 429);
        clock.advance(Duration.ofMinutes(14));
        assertThat(api.get("/banning").headers().allValues("Retry-After")).containsExactly("60");
        clock.advance(Duration.ofMinutes(1));
        assertThat(api.gets(1, "/banning")).containsExactly(200);
    }

    @Test
    void aRequestCostsItsWeightOrItsBytes() {
        assertThat(api.gets(3, "/heavy")).containsExactly(200, 200, 429);
        assertThat(api.statuses(2, api.request("/upload").POST(BodyPublishers.ofString("123456"))))
                .containsExactly(200, 429);
        assertThat(api.statuses(1, api.request("/upload").POST(BodyPublishers.ofString("12345678901"))))
                .containsExactly(413);
    }

    @Test
    void aPathParameterCanBeTheKeyHoweverItIsSpelled() {
        assertThat(api.gets(1, "/tenants/a")).containsExactly(200);
        assertThat(api.gets(1, "/tenants/%61;x=y")).containsExactly(429);
        assertThat(api.gets(1, "/tenants/b")).containsExactly(200);
    }

    @Test
    void onlyTheListedStatusesAreFailures() {
        assertThat(api.gets(3, "/status/404")).containsOnly(404);
        assertThat(api.gets(3, "/status/401")).containsExactly(401, 401, 429);
    }

    @Test
    void aMarkedRedirectCountsAndCarriesNeitherFieldsNorTheMark() {
        assertThat(api.get("/marked").headers().map().keySet())
                .noneMatch(name -> name.matches("(?i)ratelimit.*|weir.*"));
        assertThat(api.gets(1, "/marked")).containsExactly(429);
    }

    @Test
    void aThrownRefusalIsTheStandardOneAndGivesBackTheAnnotationsCharge() {
        api.gets(2, "/accounts/ann");
        HttpResponse<String> refusal = api.get("/accounts/ann");

        assertThat(refusal.statusCode()).isEqualTo(429);
        assertThat(refusal.headers().allValues("Content-Type")).containsExactly("application/json; charset=utf-8");
        assertThat(refusal.headers().allValues("RateLimit")).containsExactly("\"search\";r=0;t=1800");
        assertThat(refusal.body()).contains("rate_limited", refusals.get(0).requestId());
        assertThat(api.gets(2, "/accounts/bob")).containsExactly(200, 429);
    }

    @Test
    void headCountsAsGet() {
        HttpRequest.Builder head = api.request("/named").method("HEAD", BodyPublishers.noBody());
        assertThat(api.statuses(3, head)).containsExactly(200, 200, 429);
        assertThat(api.gets(1, "/named")).containsExactly(429);
    }

    @Test
    void theApplicationsCorsFilterKeepsItsGrantAndItsExposedHeaders() {
        for (int status : List.of(200, 200, 429)) {
            HttpResponse<String> response = api.send(api.request("/named").header("Origin", "https://app.example"));
            assertThat(response.statusCode()).isEqualTo(status);
            assertThat(response.headers().allValues("Access-Control-Allow-Origin"))
                    .containsExactly("https://app.example");
            assertThat(response.headers().allValues("Access-Control-Expose-Headers"))
                    .singleElement()
                    .asString()
                    .contains("ETag", "Retry-After", "RateLimit");
        }
    }
}
