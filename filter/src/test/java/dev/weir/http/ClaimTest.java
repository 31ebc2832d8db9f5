package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.internal.adapter.Claims;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.oauth2.core.DefaultOAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthentication;

/** {@code key = claim:NAME} reads the principal that the server made of a verified token. */
class ClaimTest extends HttpTest {
    @ParameterizedTest
    @ValueSource(strings = {"microprofile", "spring bearer", "spring login"})
    void eachValueOfTheClaimHasABucket(String kind) throws Exception {
        Site site = deploy("""
                ratelimit.rule.data.path = /data
                ratelimit.rule.data.limit = 1/1m
                ratelimit.rule.data.key = claim:tenant
                """);
        site.inFront = (request, response, chain) -> chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public Principal getUserPrincipal() {
                        return principal(kind, Map.of("sub", "ada", "tenant", getQueryString()));
                    }
                },
                response);

        assertThat(Stream.of("a", "b", "a")
                        .map(tenant -> site.get("/data?" + tenant).status()))
                .containsExactly(200, 200, 429);
    }

    @Test
    void claimsAreTextInOneSpelling() {
        Principal principal = principal("microprofile", Map.of("plan", 7L, "aud", List.of("b", "a")));

        assertThat(Claims.of(principal, "plan")).isEqualTo("7");
        assertThat(Claims.of(principal, "aud")).isEqualTo("a,b");
        assertThat(Claims.of(principal, "tenant")).isNull();
    }

    @Test
    void onlyAVerifiedTokenHasClaims() {
        BearerTokenAuthentication unverified = bearer(Map.of("sub", "ada"));
        unverified.setAuthenticated(false);

        assertThat(Claims.of(unverified, "sub")).isNull();
        assertThat(Claims.of(() -> "ada", "sub")).isNull();
        assertThat(Claims.of(null, "sub")).isNull();
    }

    private static Principal principal(String kind, Map<String, Object> claims) {
        return switch (kind) {
            case "microprofile" -> new Token(claims);
            case "spring bearer" -> bearer(claims);
            default ->
                UsernamePasswordAuthenticationToken.authenticated(
                        new DefaultOidcUser(List.of(), new OidcIdToken("token", null, null, claims)), null, List.of());
        };
    }

    private static BearerTokenAuthentication bearer(Map<String, Object> claims) {
        return new BearerTokenAuthentication(
                new DefaultOAuth2AuthenticatedPrincipal(claims, List.of()),
                new OAuth2AccessToken(OAuth2AccessToken.TokenType.BEARER, "token", null, null),
                List.of());
    }

    private record Token(Map<String, Object> claims) implements JsonWebToken {
        @Override
        public String getName() {
            return "ada";
        }

        @Override
        public Set<String> getClaimNames() {
            return claims.keySet();
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T> T getClaim(String name) {
            return (T) claims.get(name);
        }
    }
}
