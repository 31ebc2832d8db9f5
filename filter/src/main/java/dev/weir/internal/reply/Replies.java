package dev.weir.internal.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Outcome;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.request.Caller;
import dev.weir.internal.text.ThrottledLog;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns verdicts into headers and refusals, the same for every adapter. */
public final class Replies {
    private final QuotaFields fields;
    private final Cors cors;
    private final @Nullable RefusalRenderer renderer;
    private final ThrottledLog rendererFailures = new ThrottledLog();

    public Replies(
            ResponseSettings settings,
            InstantSource clock,
            @Nullable Predicate<String> corsOrigins,
            @Nullable RefusalRenderer renderer) {
        this.fields = new QuotaFields(settings, clock);
        this.cors = new Cors(settings, corsOrigins);
        this.renderer = renderer;
    }

    public Cors cors() {
        return cors;
    }

    /** The quota fields of a request that passed. They do not belong on a 3xx. */
    public List<Header> fields(List<Verdict> passes) {
        List<Header> headers = new ArrayList<>(2);
        fields.write(passes, headers);
        return headers;
    }

    /** The reply's headers replace those of the same name among the existing ones, which are the response's so far. */
    public Reply refusal(Verdict verdict, Caller caller, Function<String, Collection<String>> existing) {
        String requestId = verdict.requestId();
        long retrySeconds = verdict.retryAfter().toSeconds();
        boolean navigation = isNavigation(caller);
        List<Header> headers = new ArrayList<>();
        if (retrySeconds > 0) {
            headers.add(new Header("Retry-After", String.valueOf(retrySeconds)));
        }
        headers.add(new Header("X-Request-Id", requestId));
        headers.add(new Header(
                "Content-Type", navigation ? "text/html; charset=utf-8" : "application/json; charset=utf-8"));
        headers.add(new Header("Cache-Control", "no-store"));
        fields.write(List.of(verdict), headers);
        cors.writeForRefusal(caller, existing, headers);

        String body = custom(verdict, caller, navigation);
        if (body == null && navigation) {
            Language language =
                    Language.preferredIn(caller.header("Accept-Language").orElse(""));
            body = SlowDownPage.render(language, verdict.outcome(), retrySeconds, requestId);
        } else if (body == null) {
            body = "{\"ok\":false,\"error\":" + error(verdict.outcome()) + ",\"request_id\":\"" + requestId + "\"}";
        }
        return new Reply(status(verdict.outcome()), headers, body.getBytes(UTF_8));
    }

    private static boolean isNavigation(Caller caller) {
        Optional<String> mode = caller.header("Sec-Fetch-Mode");
        if (mode.isPresent()) {
            return mode.get().equalsIgnoreCase("navigate");
        }
        return Boolean.TRUE.equals(Preferences.best(caller.header("Accept").orElse(""), Replies::isHtml));
    }

    private static @Nullable Boolean isHtml(String mediaRange) {
        return switch (mediaRange) {
            case "text/html", "application/xhtml+xml" -> true;
            case "application/json", "application/*", "*/*" -> false;
            default -> null;
        };
    }

    private @Nullable String custom(Verdict verdict, Caller caller, boolean navigation) {
        if (renderer == null) {
            return null;
        }
        try {
            Refusal refusal = verdict.refusal();
            return (navigation ? renderer.page(refusal, caller) : renderer.json(refusal, caller)).orElse(null);
        } catch (RuntimeException e) {
            rendererFailures.warn("The refusal renderer failed, so the standard body is sent.", e);
            return null;
        }
    }

    private static int status(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> 429;
            case TOO_COSTLY -> 413;
            case TOO_LONG -> 400;
            case UNAVAILABLE -> 503;
        };
    }

    private static String error(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> "{\"code\":\"rate_limited\",\"message\":\"Too many requests. Please slow down.\"}";
            case TOO_COSTLY ->
                "{\"code\":\"too_costly\",\"message\":\"This request costs more than the whole allowance. Make it smaller.\"}";
            case TOO_LONG ->
                "{\"code\":\"too_long\",\"message\":\"A form id may have 256 characters and a key 8192.\"}";
            case UNAVAILABLE ->
                "{\"code\":\"unavailable\",\"message\":\"The rate limiter is unavailable. Please try again.\"}";
        };
    }
}
