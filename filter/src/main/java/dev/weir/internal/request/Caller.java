package dev.weir.internal.request;

import dev.weir.internal.adapter.Request;
import dev.weir.spi.ClientRequest;
import java.security.Principal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request as rules and extensions see it. */
public final class Caller implements ClientRequest {
    private static final String BEARER = "Bearer";

    private final Request request;
    private final ClientAddresses addresses;
    private Map<String, String> pathParameters = Map.of();
    private @Nullable Address address;
    private @Nullable String chosenApiKey;

    public Caller(Request request, ClientAddresses addresses) {
        this.request = request;
        this.addresses = addresses;
    }

    /** Sets the parameters for the rule that is read next. */
    public void matched(Map<String, String> parameters) {
        pathParameters = parameters;
    }

    public Map<String, String> pathParameters() {
        return pathParameters;
    }

    public boolean isIn(Ranges ranges) {
        Address whole = ranges.ranges().isEmpty() ? null : wholeAddress();
        return whole != null && ranges.contains(whole);
    }

    /** Throws if there is none, since the alternative is one bucket for all clients. */
    public Address countedAddress() {
        Address whole = wholeAddress();
        if (whole == null) {
            throw new IllegalStateException("This request has to be counted by address, but the server gives none."
                    + " Without a servlet container, give the JAX-RS feature a function for the address, or use a"
                    + " resolver as the rule's key.");
        }
        return addresses.counted(whole);
    }

    /** The keys that the application might go by: none, one, or two if the headers differ. */
    public List<String> apiKeys() {
        String authorization = request.header("Authorization");
        String bearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length()).strip()
                : "";
        String plain =
                Objects.requireNonNullElse(request.header("X-API-Key"), "").strip();
        if (bearer.isEmpty() || bearer.equals(plain)) {
            return plain.isEmpty() ? List.of() : List.of(plain);
        }
        return plain.isEmpty() ? List.of(bearer) : List.of(bearer, plain);
    }

    public void chooseApiKey(@Nullable String key) {
        chosenApiKey = key;
    }

    /** The announced length of the body, or empty if there is a body of unknown length. */
    public OptionalLong bodyLength() {
        String length = request.header("Content-Length");
        if (request.header("Transfer-Encoding") != null) {
            return OptionalLong.empty();
        } else if (length == null) {
            boolean bodiless = List.of("GET", "HEAD", "OPTIONS", "DELETE").contains(request.method());
            return bodiless || !request.mayHaveUnannouncedBody() ? OptionalLong.of(0) : OptionalLong.empty();
        }
        try {
            long bytes = Long.parseLong(length.strip());
            return bytes < 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    public boolean isPreflight() {
        return request.method().equals("OPTIONS")
                && request.header("Origin") != null
                && request.header("Access-Control-Request-Method") != null;
    }

    @Override
    public String method() {
        return request.method();
    }

    @Override
    public String host() {
        return request.host().toLowerCase(Locale.ROOT);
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
        return countedAddress().toString();
    }

    @Override
    public Optional<Principal> principal() {
        return Optional.ofNullable(request.principal());
    }

    @Override
    public Optional<String> apiKey() {
        return chosenApiKey != null
                ? Optional.of(chosenApiKey)
                : apiKeys().stream().findFirst();
    }

    private @Nullable Address wholeAddress() {
        if (address == null) {
            address = addresses.find(request);
        }
        return address;
    }
}
