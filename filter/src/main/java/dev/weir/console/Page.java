package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.RateLimiter;
import dev.weir.RefusedClient;
import dev.weir.RuleSummary;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Overview;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The console's one page, for one request. It has no script, and loads nothing. */
final class Page {
    private static final String TEMPLATE = resource("console.html");
    private static final String STYLE = resource("console.css");

    /** The style is the only thing that the page may apply. */
    static final String POLICY = "default-src 'none'; style-src 'sha256-" + sha256(STYLE)
            + "'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");

    private final RateLimiter limiter;
    private final Overview overview;
    private final Html csrfField;
    private Html notice = Html.NONE;
    private Html result = Html.NONE;
    private String method = "GET";
    private String path = "";

    Page(RateLimiter limiter, Html csrfField) {
        this.csrfField = csrfField;
        this.limiter = limiter;
        this.overview = Gate.of(limiter).overview();
    }

    /** @param tone {@code good}, {@code bad} or {@code plain} */
    void say(String tone, String message) {
        notice = Html.of("<p class=\"notice {}\" role=\"status\">{}</p>", tone, message);
    }

    void lookUp(String text) {
        show("Result of the look-up", Clients.lookUp(limiter, namedRules(), text, csrfField));
    }

    void explain(String chosenMethod, String typedPath) {
        method = chosenMethod;
        path = typedPath;
        List<RuleSummary> met = limiter.explain(method, path);
        show(
                "Rules for " + method + " " + path,
                met.isEmpty()
                        ? empty("No rule’s path covers this request. An annotation may still limit it.")
                        : Table.of(
                                "met",
                                List.of("Rule", "Limits", "Counted by"),
                                met.stream().map(rule -> List.of(name(rule), limits(rule), key(rule)))));
    }

    String render() {
        return Html.of(
                        TEMPLATE,
                        overview.namespace(),
                        new Html(STYLE),
                        overview.namespace().equals("/") ? "" : overview.namespace(),
                        Nodes.summary(overview.nodes()),
                        Html.of("<p class=\"notice bad\">This node limits nothing: ratelimit.enabled is false.</p>")
                                .onlyIf(!overview.enabled()),
                        notice,
                        csrfField,
                        options(METHODS.stream(), method),
                        path,
                        result,
                        refused(),
                        resetForm(),
                        rules(),
                        Nodes.table(overview.nodes()))
                .markup();
    }

    /** The focus goes there, so that it is what a phone shows and a screen reader reads. */
    private void show(String title, Html content) {
        result = Html.of("<section id=\"result\"><h2 tabindex=\"-1\" autofocus>{}</h2>{}</section>", title, content);
    }

    private Html refused() {
        List<RefusedClient> clients = limiter.refused();
        if (!clients.isEmpty()) {
            return Clients.table(clients, csrfField);
        }
        return empty(
                overview.listsRefusals()
                        ? "Nobody is being refused. Clients appear here while they have to wait."
                        : "Refused clients are not listed: ratelimit.refusals is off.");
    }

    private Html resetForm() {
        return Html.of("""
                        <details><summary>Reset a client by its key</summary>
                        <form class="fields" method="post" action="?">{}
                        <label>Rule<select name="rule">{}</select></label>
                        <label class="wide">Key<input name="key" required autocomplete="off" spellcheck="false"></label>
                        <button>Reset</button></form></details>""", csrfField, options(namedRules().stream().map(RuleSummary::name), ""))
                .onlyIf(!namedRules().isEmpty());
    }

    private Html rules() {
        if (overview.rules().isEmpty()) {
            return empty("There are no rules.");
        }
        return Table.of(
                "rules",
                List.of("Rule", "Requests", "Limits", "Counted by", "Last hour"),
                overview.rules().stream().map(traffic -> {
                    RuleSummary rule = traffic.rule();
                    Html requests = rule.requests().isEmpty()
                            ? Html.of("<span class=\"muted\">Annotations and code</span>")
                            : Html.of("<span class=\"code\">{}</span>", rule.requests());
                    return List.of(name(rule), requests, limits(rule), key(rule), Chart.of(traffic));
                }));
    }

    private List<RuleSummary> namedRules() {
        return overview.rules().stream()
                .map(Overview.Traffic::rule)
                .filter(rule -> !Gate.FORM_RULES.contains(rule.name()))
                .toList();
    }

    private static Html name(RuleSummary rule) {
        return Html.of("{}{}", rule.name(), Html.tag("plain", "dry run").onlyIf(rule.dryRun()));
    }

    private static Html limits(RuleSummary rule) {
        return Html.join(
                Stream.of(rule.limits().split("; ", -1)).map(term -> Html.of("<span class=\"term\">{}</span>", term)));
    }

    private static Html key(RuleSummary rule) {
        return Html.of("<span class=\"code\">{}</span>", rule.key());
    }

    private static Html options(Stream<String> values, String chosen) {
        return Html.join(
                values.map(value -> Html.of("<option{}>{}</option>", value.equals(chosen) ? " selected" : "", value)));
    }

    private static Html empty(String text) {
        return Html.of("<p class=\"empty\">{}</p>", text);
    }

    /** A browser hashes the style with its line ends made plain. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java runtime lacks SHA-256", e);
        }
    }
}
