package dev.weir.sample;

import dev.weir.Outcome;
import dev.weir.spi.ClientRequest;
import dev.weir.spi.Refusal;
import dev.weir.spi.RefusalRenderer;
import jakarta.json.Json;
import java.util.Optional;

/**
 * Tells the front page which limit refused a submission. Everyone else gets Weir's own body, which keeps that private.
 * Weir finds this class through {@code META-INF/services}.
 */
public final class ExplainedRefusals implements RefusalRenderer {
    @Override
    public Optional<String> json(Refusal refusal, ClientRequest request) {
        return request.queryParameter("explain")
                .filter(asked -> refusal.rule().equals("forms") && refusal.outcome() == Outcome.LIMITED)
                .map(asked -> Json.createObjectBuilder()
                        .add("ok", false)
                        .add(
                                "error",
                                Json.createObjectBuilder()
                                        .add("code", "rate_limited")
                                        .add("message", inWords(refusal.limit())))
                        .add("request_id", refusal.requestId())
                        .build()
                        .toString());
    }

    private static String inWords(String limit) {
        return switch (limit) {
            case "across-forms" -> "Your limit across all forms is spent.";
            case "whole-form" -> "The limit for all visitors together is spent.";
            case "flood-guard" -> "The flood guard stopped it.";
            default -> "Your limit for this form is spent.";
        };
    }
}
