package dev.weir.internal.reply;

import dev.weir.Outcome;
import dev.weir.internal.decide.Quota;
import dev.weir.internal.decide.Verdict;
import java.util.List;
import java.util.stream.Collectors;

/** The bodies of refusals for programs. Nothing in them needs escaping: names and ids have few allowed characters. */
final class JsonBodies {
    private static final String DRAFT_TYPES = "https://iana.org/assignments/http-problem-types#";

    private record Cause(int status, String code, String message) {}

    private JsonBodies() {}

    static int status(Outcome outcome) {
        return cause(outcome).status;
    }

    static String documented(Outcome outcome, String requestId) {
        Cause cause = cause(outcome);
        return "{\"ok\":false,\"error\":{\"code\":\"" + cause.code + "\",\"message\":\"" + cause.message
                + "\"},\"request_id\":\"" + requestId + "\"}";
    }

    /** RFC 9457 details. They name only the policies that the quota fields may show. */
    static String problem(Verdict refusal) {
        Cause cause = cause(refusal.outcome());
        String kind = switch (cause.status) {
            case 429 ->
                refusal.denial().limit().matches("ban|(flood-|read-)?guard")
                        ? DRAFT_TYPES + "abnormal-usage-detected\",\"title\":\"Abnormal usage detected"
                        : DRAFT_TYPES + "quota-exceeded\",\"title\":\"Quota exceeded";
            case 503 -> DRAFT_TYPES + "temporary-reduced-capacity\",\"title\":\"Temporarily reduced capacity";
            case 413 -> "about:blank\",\"title\":\"Content Too Large";
            default -> "about:blank\",\"title\":\"Bad Request";
        };
        String violated = QuotaFields.listed(List.of(refusal)).stream()
                .filter(Quota::refuses)
                .map(quota -> "\"" + quota.allowance().label + "\"")
                .collect(Collectors.joining(","));
        return "{\"type\":\"" + kind + "\",\"status\":" + cause.status + ",\"detail\":\"" + cause.message
                + (kind.startsWith(DRAFT_TYPES) ? "\",\"violated-policies\":[" + violated + "]" : "\"")
                + ",\"code\":\"" + cause.code + "\",\"request_id\":\"" + refusal.requestId() + "\"}";
    }

    private static Cause cause(Outcome outcome) {
        return switch (outcome) {
            case ALLOWED, LIMITED -> new Cause(429, "rate_limited", "Too many requests. Please slow down.");
            case TOO_COSTLY ->
                new Cause(413, "too_costly", "This request costs more than the whole allowance. Make it smaller.");
            case TOO_LONG -> new Cause(400, "too_long", "A form id may have 256 characters and a key 8192.");
            case INVALID_COST ->
                new Cause(400, "invalid_cost", "The cost of this request cannot be worked out. Check its parameters.");
            case STORE_FULL ->
                new Cause(503, "store_full", "The rate limiter has no room for another quota. Please try again later.");
            case UNAVAILABLE -> new Cause(503, "unavailable", "The rate limiter is unavailable. Please try again.");
        };
    }
}
