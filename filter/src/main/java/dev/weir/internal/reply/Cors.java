package dev.weir.internal.reply;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.decide.Caller;
import dev.weir.internal.text.Text;
import dev.weir.internal.work.Bulkhead;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets scripts on other origins read our headers, and a refusal, which never reaches the application's CORS filter. */
final class Cors {
    static final String EXPOSE = "Access-Control-Expose-Headers";

    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";

    private final List<String> names = new ArrayList<>(List.of("Retry-After", "X-Request-Id"));
    private final String joinedNames;
    private final boolean off;
    private final @Nullable Predicate<String> allowed;

    Cors(ResponseSettings settings, @Nullable Bulkhead<Predicate<String>> predicate) {
        settings.dialects().forEach(dialect -> names.addAll(dialect.fieldNames()));
        joinedNames = String.join(", ", names);
        Set<String> origins = settings.corsOrigins();
        off = origins == null && predicate == null;
        if (predicate != null) {
            allowed = origin -> Boolean.TRUE.equals(predicate.call(test -> test.test(origin)));
        } else {
            allowed = origins == null || origins.contains("*") ? null : origins::contains;
        }
    }

    boolean isOff() {
        return off;
    }

    /** One value for {@link #EXPOSE}: the application's names, then those of ours that it lacks. */
    String exposed(Collection<String> existing) {
        return existing.isEmpty() ? joinedNames : merge(existing, names);
    }

    void writeForRefusal(Caller caller, ResponseHeaders existing, List<Header> headers) {
        if (off) {
            return;
        }
        headers.add(new Header(EXPOSE, exposed(existing.lines(EXPOSE))));
        if (!existing.lines(ALLOW_ORIGIN).isEmpty()) {
            return;
        }
        if (allowed == null) {
            headers.add(new Header(ALLOW_ORIGIN, "*"));
            return;
        }
        headers.add(new Header("Vary", merge(existing.lines("Vary"), List.of("Origin"))));
        String origin = caller.header("Origin").orElse(null);
        if (origin != null && allowed.test(origin)) {
            headers.add(new Header(ALLOW_ORIGIN, origin));
            headers.add(new Header("Access-Control-Allow-Credentials", "true"));
        }
    }

    private static String merge(Collection<String> lines, List<String> added) {
        Map<String, String> merged = new LinkedHashMap<>();
        Stream.concat(lines.stream().flatMap(line -> Text.items(line).stream()), added.stream())
                .forEach(name -> merged.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
        return String.join(", ", merged.values());
    }
}
