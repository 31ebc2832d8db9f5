package dev.weir.internal.decide;

import static java.util.Objects.requireNonNullElse;

import dev.weir.internal.adapter.Request;
import dev.weir.internal.request.Address;
import dev.weir.internal.request.PathPattern;
import dev.weir.spi.ClientRequest;
import java.security.Principal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request as one rule and its extensions see it.
 *
 * @param client the address that is counted, or null if the server gives none
 * @param chosenApiKey which key is meant, of a request that has two
 */
public record Caller(
        Request request,
        @Nullable Address client,
        String rule,
        Map<String, String> pathParameters,
        @Nullable String chosenApiKey)
        implements ClientRequest {
    private static final String BEARER = "Bearer";

    /** Whether it is a CORS preflight, which has no body. */
    public static boolean isPreflight(Request request) {
        return request.method().equals("OPTIONS")
                && request.header("Origin") != null
                && request.header("Access-Control-Request-Method") != null
                && !announcesBody(request);
    }

    /** Whether it has anything in which a password or a key could be. */
    public static boolean mayOfferCredentials(Request request) {
        return request.header("Authorization") != null
                || request.header("X-API-Key") != null
                || announcesBody(request)
                || (request.mayHaveUnannouncedBody() && request.header("Content-Type") != null);
    }

    private static boolean announcesBody(Request request) {
        String length = request.header("Content-Length");
        return request.header("Transfer-Encoding") != null
                || (length != null && !length.strip().equals("0"));
    }

    /** Throws if there is none, since the alternative is one bucket for all clients. */
    Key.Ip ip() {
        if (client == null) {
            throw new IllegalStateException("This request has to be counted by address, but the server gives none."
                    + " Without a servlet container, give the JAX-RS feature a function for the address, or use a"
                    + " resolver as the rule's key.");
        }
        return new Key.Ip(client);
    }

    /** The keys that the application might go by: none, one, or two if the headers differ. */
    List<String> apiKeys() {
        String authorization = request.header("Authorization");
        String bearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length()).strip()
                : "";
        String plain = requireNonNullElse(request.header("X-API-Key"), "").strip();
        if (bearer.isEmpty() || bearer.equals(plain)) {
            return plain.isEmpty() ? List.of() : List.of(plain);
        }
        return plain.isEmpty() ? List.of(bearer) : List.of(bearer, plain);
    }

    Caller withApiKey(String key) {
        return new Caller(request, client, rule, pathParameters, key);
    }

    /** The announced length of the body, or empty if there may be a body of unknown length. */
    OptionalLong bodyLength() {
        String length = request.header("Content-Length");
        if (request.header("Transfer-Encoding") != null) {
            return OptionalLong.empty();
        } else if (length == null) {
            return request.mayHaveUnannouncedBody() ? OptionalLong.empty() : OptionalLong.of(0);
        }
        try {
            long bytes = Long.parseLong(length.strip());
            return bytes < 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    @Override
    public String method() {
        return request.method();
    }

    @Override
    public String host() {
        String host = request.host().toLowerCase(Locale.ROOT);
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }

    @Override
    public String path() {
        return request.path();
    }

    @Override
    public Optional<String> queryParameter(String name) {
        return Stream.ofNullable(request.query())
                .flatMap(query -> Arrays.stream(query.replace('+', ' ').split("&", -1)))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> PathPattern.decode(pair[0]).equals(name))
                .map(pair -> pair.length == 1 ? "" : PathPattern.decode(pair[1]))
                .findFirst();
    }

    @Override
    public Optional<String> pathParameter(String name) {
        return Optional.ofNullable(pathParameters.get(name));
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(request.header(name));
    }

    @Override
    public String address() {
        return ip().toString();
    }

    @Override
    public Optional<Principal> principal() {
        return Optional.ofNullable(request.principal());
    }

    @Override
    public Optional<String> claim(String name) {
        return Optional.ofNullable(request.claim(name));
    }

    @Override
    public Optional<String> apiKey() {
        return chosenApiKey != null
                ? Optional.of(chosenApiKey)
                : apiKeys().stream().findFirst();
    }

    /** Leaves the key out, so that it is safe to log. */
    @Override
    public String toString() {
        return method() + " " + path() + " under " + rule;
    }
}
