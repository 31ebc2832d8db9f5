package dev.weir.console;

import dev.weir.Decision;
import dev.weir.Outcome;
import dev.weir.RateLimiter;
import dev.weir.RefusedClient;
import dev.weir.RuleSummary;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The parts of the page that are about clients. */
final class Clients {
    private static final int MAX_ROWS = 200;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private Clients() {}

    static Html table(List<RefusedClient> clients, Html csrfField) {
        return Html.of(
                "{}{}",
                Table.of(
                        "clients",
                        List.of("Client", "Rule", "Refusals", "Last (UTC)", "Wait", "Action"),
                        clients.stream().limit(MAX_ROWS).map(client -> row(client, csrfField))),
                Html.of(
                                "<p class=\"muted\">These are the {} most refused of {}. A look-up finds the others.</p>",
                                MAX_ROWS,
                                Words.count(clients.size()))
                        .onlyIf(clients.size() > MAX_ROWS));
    }

    /** The text is not written back, since it may be an API key. */
    static Html lookUp(RateLimiter limiter, List<RuleSummary> rules, String text, Html csrfField) {
        List<RefusedClient> found = limiter.findRefused(text);
        // A peek needs the cluster, and an outage is when people look.
        List<List<?>> usage = limiter.health().degraded() ? List.of() : usage(limiter, rules, text);
        if (found.isEmpty() && usage.isEmpty()) {
            return Html.of("<p class=\"empty\">Nothing found. A refusal is kept for an hour, or until its wait is over"
                    + " if that is longer. Of many refusals only the first and last ids are kept, so try the client’s"
                    + " address or key.</p>");
        }
        return Html.of(
                "{}{}",
                table(found, csrfField).onlyIf(!found.isEmpty()),
                Table.of("usage", List.of("Usage under", "Used", "Next request"), usage.stream())
                        .onlyIf(!usage.isEmpty()));
    }

    private static List<List<?>> usage(RateLimiter limiter, List<RuleSummary> rules, String text) {
        List<List<?>> usage = new ArrayList<>();
        for (RuleSummary rule : rules) {
            Decision peeked = rule.key().equals("global") ? null : limiter.peek(rule.name(), text);
            if (peeked != null && peeked.found()) {
                usage.add(List.of(
                        rule.name(),
                        peeked.usage().stream()
                                .map(one -> Words.count(one.used()) + " of " + one.limit())
                                .collect(Collectors.joining(", ")),
                        peeked.allowed() ? "Would pass" : "Has to wait " + Words.time(peeked.retryAfter())));
            }
        }
        return usage;
    }

    private static List<?> row(RefusedClient client, Html csrfField) {
        boolean waits = !client.retryAfter().isZero();
        boolean limited = client.outcome() == Outcome.LIMITED;
        boolean shared = client.rule().equals("forms") && client.limit().equals("whole-form");
        String cause = limited
                ? client.limit()
                : client.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        Html unblock = Html.of("""
                <form method="post" action="?">{}\
                <button name="unblock" value="{}" aria-label="Unblock {} under {}">\
                Unblock</button></form>""", csrfField, client.id(), client.client(), client.rule());
        return List.of(
                Html.of("<bdi class=\"code\">{}</bdi>", client.client()),
                Html.of(
                        "{}{}{}",
                        client.rule(),
                        Html.of(" <span class=\"muted\">({})</span>", cause)
                                .onlyIf(!cause.equals(client.rule()) && !cause.equals("form") && !client.banned()),
                        Html.tag("plain", "dry run").onlyIf(client.dryRun())),
                Words.count(client.count()),
                TIME.format(client.lastRefused()),
                Html.of(
                        "{}{}",
                        waits ? Words.time(client.retryAfter()) : "Over",
                        Html.tag("bad", "banned").onlyIf(client.banned())),
                unblock.onlyIf(limited && !shared && !client.dryRun()));
    }
}
