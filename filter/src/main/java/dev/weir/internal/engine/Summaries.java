package dev.weir.internal.engine;

import dev.weir.Limit;
import dev.weir.RuleSummary;
import dev.weir.internal.adapter.Paths;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.config.Cost;
import dev.weir.internal.config.FormsSettings;
import dev.weir.internal.config.KeyPart;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.config.Settings;
import dev.weir.internal.decide.FormLimits;
import dev.weir.internal.decide.Policy;
import dev.weir.internal.request.PathPattern;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.text.Durations;
import dev.weir.internal.text.FormIds;
import dev.weir.internal.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the rules of a book into words. */
final class Summaries {
    private Summaries() {}

    /** The configured rules, the declared ones, and then those of the forms. */
    static List<RuleSummary> all(RuleBook book, Collection<RuleSettings> declared) {
        Stream<String> forms = book.settings.forms().path() == null
                ? Stream.of()
                : Stream.of(FormLimits.SUBMIT, FormLimits.SCHEMA, FormLimits.FRAME);
        return Stream.concat(
                        Stream.concat(book.settings.rules().stream(), declared.stream())
                                .map(Summaries::of),
                        forms.map(endpoint -> ofForms(book, endpoint, null)))
                .toList();
    }

    static List<RuleSummary> explain(RuleBook book, String method, String target) {
        String raw = target.strip().replaceFirst("(?i)^https?://[^/?#]*/?", "/").replaceFirst("(?s)[?#].*", "");
        if (!method.strip().matches("[A-Za-z-]+") || !raw.startsWith("/")) {
            throw new IllegalArgumentException("Expected a method and a path, such as POST and /login, not "
                    + Text.quote(method) + " and " + Text.quote(raw) + ".");
        }
        String context = book.contextPaths.stream()
                .filter(path -> (raw + "/").startsWith(path + "/"))
                .findFirst()
                .orElse("");
        String routed = PathPattern.decode(raw.substring(context.length()).replaceAll(";[^/]*", ""));
        return book
                .match(method.strip().toUpperCase(Locale.ROOT), Paths.readings(routed, raw, context), Stage.ONLY)
                .stream()
                .map(match -> {
                    Policy policy = match.limiting().policy();
                    return policy.rule() != null
                            ? of(policy.rule())
                            : ofForms(book, policy.name(), match.parameters().get(FormsSettings.ID));
                })
                .distinct()
                .toList();
    }

    /** The same for settings that limit alike, however they are spelled. No secret goes into it. */
    static String fingerprint(Settings settings) {
        FormsSettings forms = settings.forms();
        List<?> limiting = Arrays.asList(
                settings.enabled(),
                settings.zone().normalized(),
                settings.allow(),
                settings.rules(),
                forms.path(),
                forms.byDefault(),
                new TreeMap<>(forms.byId()),
                forms.dryRun(),
                forms.floodGuard(),
                forms.acrossForms(),
                forms.wholeForm(),
                forms.readGuard(),
                forms.schema(),
                forms.frame());
        return HexFormat.of().toHexDigits((int) new DigestHash().add(KeyHash.EMPTY, limiting.toString()));
    }

    private static RuleSummary of(RuleSettings rule) {
        List<String> terms = new ArrayList<>(List.of(list(rule.limits())));
        if (rule.cost() instanceof Cost.Fixed fixed && fixed.units() != 1) {
            terms.add("cost " + fixed.units());
        } else if (rule.cost() instanceof Cost.Computed computed) {
            terms.add("cost function:" + computed.function());
        } else if (rule.cost() instanceof Cost.ContentBytes) {
            terms.add("cost content-bytes");
        }
        if (rule.countsFailures()) {
            terms.add("failures only");
        }
        if (rule.ban() != null) {
            terms.add("ban " + Durations.format(rule.ban()));
        }
        if (!rule.guards().isEmpty() && rule.key().get(0).kind() != KeyPart.Kind.RESOLVER) {
            terms.add("guard " + list(rule.guards()) + " for each address");
        }
        String requests = list(rule.methods()) + " " + list(rule.paths())
                + (rule.excluded().isEmpty() ? "" : " except " + list(rule.excluded()));
        return new RuleSummary(
                rule.name(),
                requests.strip(),
                String.join("; ", terms),
                rule.key().stream().map(Summaries::written).collect(Collectors.joining(" + ")),
                rule.dryRun());
    }

    /** @param formId null for forms in general */
    private static RuleSummary ofForms(RuleBook book, String endpoint, @Nullable String formId) {
        FormsSettings forms = book.settings.forms();
        String key = "ip + path:" + FormsSettings.ID;
        if (!endpoint.equals(FormLimits.SUBMIT)) {
            Limit limit = endpoint.equals(FormLimits.SCHEMA) ? forms.schema() : forms.frame();
            String limits = (limit == null ? "off" : limit) + also("read guard", forms.readGuard());
            return new RuleSummary(endpoint, "GET " + forms.path() + "/" + endpoint, limits, key, forms.dryRun());
        }
        String own = formId == null || book.hasFormProvider
                ? book.describeForms()
                : forms.byId()
                        .getOrDefault(FormIds.canonical(formId), forms.byDefault())
                        .toString();
        String limits = own
                + also("across forms", forms.acrossForms())
                + also("whole form", forms.wholeForm())
                + also("flood guard", forms.floodGuard());
        return new RuleSummary(endpoint, "POST " + forms.path(), limits, key, forms.dryRun());
    }

    private static String also(String name, @Nullable Limit limit) {
        return limit == null ? "" : "; " + name + " " + limit;
    }

    private static String written(KeyPart part) {
        return part.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')
                + (part.name().isEmpty() ? "" : ":" + part.name());
    }

    private static String list(Collection<?> items) {
        return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
