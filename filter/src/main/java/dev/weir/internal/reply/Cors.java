package dev.weir.internal.reply;

import dev.weir.internal.adapter.Header;
import dev.weir.internal.config.ResponseSettings;
import dev.weir.internal.request.Caller;
import dev.weir.internal.text.Text;
import dev.weir.internal.text.ThrottledLog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets scripts on other origins read our headers, and a refusal, which never reaches the application's CORS filter. */
public final class Cors {
    public static final String EXPOSE = "Access-Control-Expose-Headers";

    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";

    private final List<String> names = new ArrayList<>(List.of("Retry-After", "X-Request-Id"));
    private final String joinedNames;
    private final boolean off;
    private final @Nullable Predicate<String> allowed;
    private final ThrottledLog failures = new ThrottledLog();

    Cors(ResponseSettings settings, @Nullable Predicate<String> predicate) {
        settings.dialects().forEach(dialect -> names.addAll(dialect.fieldNames()));
        joinedNames = String.join(", ", names);
        Set<String> origins = settings.corsOrigins();
        off = origins == null && predicate == null;
        allowed = predicate != null || origins == null || origins.contains("*") ? predicate : origins::contains;
    }

    public boolean isOff() {
        return off;
    }

    /** One value for {@link #EXPOSE}: the application's names, then those of ours that it lacks. */
    public String exposed(Collection<String> existing) {
        return existing.isEmpty() ? joinedNames : merge(existing, names);
    }

    /** @param existing the response's headers so far, by name */
    void writeForRefusal(Caller caller, Function<String, Collection<String>> existing, List<Header> headers) {
        if (off) {
            return;
        }
        headers.add(new Header(EXPOSE, exposed(existing.apply(EXPOSE))));
        if (!existing.apply(ALLOW_ORIGIN).isEmpty()) {
            return;
        }
        if (allowed == null) {
            headers.add(new Header(ALLOW_ORIGIN, "*"));
            return;
        }
        headers.add(new Header("Vary", merge(existing.apply("Vary"), List.of("Origin"))));
        String origin = caller.header("Origin").orElse(null);
        try {
            if (origin != null && allowed.test(origin)) {
                headers.add(new Header(ALLOW_ORIGIN, origin));
                headers.add(new Header("Access-Control-Allow-Credentials", "true"));
            }
        } catch (RuntimeException e) {
            failures.warn("The CORS predicate failed, so the origin gets no grant.", e);
        }
    }

    private static String merge(Collection<String> lines, List<String> added) {
        Map<String, String> merged = new LinkedHashMap<>();
        Stream.concat(lines.stream().flatMap(line -> Text.items(line).stream()), added.stream())
                .forEach(name -> merged.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
        return String.join(", ", merged.values());
    }
}
