package dev.weir.internal.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns verdicts into headers and refusals, the same for every adapter. */
public final class Replies {
    private static final String PROBLEM = "application/problem+json";
    private static final Pattern MEDIA_TYPE = Pattern.compile("[\\w.+-]+/[\\w.+-]+[ -~]*");

    private record Body(String contentType, String text) {}

    private final boolean problemByDefault;
    private final QuotaFields fields;
    private final Cors cors;
    private final @Nullable Bulkhead<RefusalRenderer> renderer;

    public Replies(
            ResponseSettings settings,
            InstantSource clock,
            @Nullable Bulkhead<Predicate<String>> corsOrigins,
            @Nullable Bulkhead<RefusalRenderer> renderer) {
        this.fields = new QuotaFields(settings, clock);
        this.cors = new Cors(settings, corsOrigins);
        this.renderer = renderer;
        this.problemByDefault = settings.body() == ResponseSettings.Body.PROBLEM;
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

    /** Renders a refusal. The passes are the request's earlier decisions, which have been given back. */
    public Reply refusal(Verdict verdict, List<Verdict> passes, Caller caller, ResponseHeaders existing) {
        String requestId = verdict.requestId();
        long retrySeconds = verdict.retryAfter().toSeconds();
        Body body = body(verdict, caller);
        List<Header> headers = new ArrayList<>();
        if (retrySeconds > 0) {
            headers.add(new Header("Retry-After", String.valueOf(retrySeconds)));
        }
        headers.add(new Header("X-Request-Id", requestId));
        headers.add(new Header("Content-Type", body.contentType));
        headers.add(new Header("Cache-Control", "no-store"));
        fields.writeRefused(verdict, passes, headers);
        cors.writeForRefusal(caller, existing, headers);

        return new Reply(JsonBodies.status(verdict.outcome()), headers, body.text.getBytes(UTF_8));
    }

    private Body body(Verdict verdict, Caller caller) {
        String accept = caller.header("Accept").orElse("");
        boolean navigation = caller.header("Sec-Fetch-Mode")
                .map("navigate"::equalsIgnoreCase)
                .orElseGet(() -> Boolean.TRUE.equals(Preferences.best(accept, Replies::isHtml)));
        String usualType = navigation ? "text/html; charset=utf-8" : "application/json; charset=utf-8";
        Optional<Body> custom = renderer == null
                ? null
                : renderer.call(them -> custom(them, verdict.refusal(), caller, navigation, usualType));
        if (custom != null && custom.isPresent()) {
            return custom.get();
        } else if (navigation) {
            Language language =
                    Language.preferredIn(caller.header("Accept-Language").orElse(""));
            return new Body(
                    usualType,
                    SlowDownPage.render(
                            language, verdict.outcome(), verdict.retryAfter().toSeconds(), verdict.requestId()));
        }
        boolean problem = problemByDefault
                || (accept.indexOf('+') >= 0
                        && Preferences.best(accept, range -> range.equals(PROBLEM) ? range : null) != null);
        return problem
                ? new Body(PROBLEM, JsonBodies.problem(verdict))
                : new Body(usualType, JsonBodies.documented(verdict.outcome(), verdict.requestId()));
    }

    private static @Nullable Boolean isHtml(String mediaRange) {
        return switch (mediaRange) {
            case "text/html", "application/xhtml+xml" -> true;
            case "application/json", PROBLEM, "application/*", "*/*" -> false;
            default -> null;
        };
    }

    private static Optional<Body> custom(
            RefusalRenderer renderer, Refusal refusal, Caller caller, boolean navigation, String usualType) {
        if (navigation) {
            return renderer.page(refusal, caller).map(page -> new Body(usualType, page));
        }
        return renderer.json(refusal, caller)
                .map(text -> new Body(
                        renderer.contentType(refusal, caller)
                                .filter(MEDIA_TYPE.asMatchPredicate())
                                .orElse(usualType),
                        text));
    }
}
