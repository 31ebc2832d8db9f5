package dev.weir.internal.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Outcome;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.decide.Caller;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.work.Bulkhead;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns verdicts into headers and refusals, the same for every adapter. */
public final class Replies {
    private final QuotaFields fields;
    private final Cors cors;
    private final @Nullable Bulkhead<RefusalRenderer> renderer;
    private final List<String> fieldNames = new ArrayList<>();

    public Replies(
            ResponseSettings settings,
            InstantSource clock,
            @Nullable Bulkhead<Predicate<String>> corsOrigins,
            @Nullable Bulkhead<RefusalRenderer> renderer) {
        this.fields = new QuotaFields(settings, clock);
        this.cors = new Cors(settings, corsOrigins);
        this.renderer = renderer;
        settings.dialects().forEach(dialect -> fieldNames.addAll(dialect.fieldNames()));
        if (!cors.isOff()) {
            fieldNames.add(Cors.EXPOSE);
        }
    }

    /** The quota fields and the exposed headers of a request that passed. */
    public List<Header> fields(List<Verdict> passes, ResponseHeaders existing) {
        List<Header> headers = new ArrayList<>(3);
        fields.writePassed(passes, existing, headers);
        if (!cors.isOff()) {
            headers.add(new Header(Cors.EXPOSE, cors.exposed(existing.lines(Cors.EXPOSE))));
        }
        return headers;
    }

    public boolean isField(String name) {
        for (int i = 0; i < fieldNames.size(); i++) {
            if (fieldNames.get(i).equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    /** @param passes the request's earlier decisions, which have been given back */
    public Reply refusal(Verdict verdict, List<Verdict> passes, Caller caller, ResponseHeaders existing) {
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
        fields.writeRefused(verdict, passes, headers);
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
        Refusal refusal = verdict.refusal();
        Optional<String> body =
                renderer.call(them -> navigation ? them.page(refusal, caller) : them.json(refusal, caller));
        return body == null ? null : body.orElse(null);
    }

    private static int status(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> 429;
            case TOO_COSTLY -> 413;
            case TOO_LONG, INVALID_COST -> 400;
            case UNAVAILABLE, STORE_FULL -> 503;
        };
    }

    private static String error(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> "{\"code\":\"rate_limited\",\"message\":\"Too many requests. Please slow down.\"}";
            case TOO_COSTLY ->
                "{\"code\":\"too_costly\",\"message\":\"This request costs more than the whole allowance. Make it smaller.\"}";
            case TOO_LONG ->
                "{\"code\":\"too_long\",\"message\":\"A form id may have 256 characters and a key 8192.\"}";
            case INVALID_COST ->
                "{\"code\":\"invalid_cost\",\"message\":\"The cost of this request cannot be worked out. Check its parameters.\"}";
            case STORE_FULL ->
                "{\"code\":\"store_full\",\"message\":\"The rate limiter has no room for another quota. Please try again later.\"}";
            case UNAVAILABLE ->
                "{\"code\":\"unavailable\",\"message\":\"The rate limiter is unavailable. Please try again.\"}";
        };
    }
}
