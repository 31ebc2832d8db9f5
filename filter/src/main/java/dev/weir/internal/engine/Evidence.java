package dev.weir.internal.engine;

import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.config.RuleSettings;
import dev.weir.internal.decide.Caller;
import java.lang.System.Logger.Level;
import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Says whether an attempt under {@code count = failures} has failed, which it has unless something shows otherwise. */
final class Evidence {
    private static final System.Logger LOG = System.getLogger("dev.weir");

    /** What of the request bears on that. It is noted at the start, since a server may reuse the request after its end. */
    record Attempt(boolean reads, boolean mayOfferCredentials) {
        static Attempt of(Request request) {
            return new Attempt(
                    request.method().equals("GET") || request.method().equals("HEAD"),
                    Caller.mayOfferCredentials(request));
        }
    }

    enum Mark {
        NONE,
        SUCCEEDED,
        FAILED
    }

    private final Set<String> advised = ConcurrentHashMap.newKeySet();

    boolean hasFailed(RuleSettings rule, Attempt attempt, Mark mark, Ending ending) {
        BitSet statuses = rule.failureStatuses();
        int kind = ending.status() / 100;
        if (mark != Mark.NONE) {
            return mark == Mark.FAILED;
        } else if (statuses != null) {
            return statuses.get(ending.status());
        } else if (ending.signedIn()) {
            return false;
        } else if (ending.threw() || (kind != 2 && kind != 3)) {
            return ending.threw() || ending.status() != 401 || !ending.challenges() || attempt.mayOfferCredentials;
        } else if (attempt.reads || (kind == 2 && !isPage(ending.contentType()))) {
            return false;
        }
        if (advised.add(rule.name())) {
            LOG.log(
                    Level.INFO,
                    "The rule " + rule.name()
                            + " counted a request as a failure, since a redirect or a page after a POST"
                            + " does not show that it succeeded. Unless the container or Spring Security signs the user in,"
                            + " call RateLimitFilter.markSucceeded(request) or RateLimitFeature.markSucceeded when the"
                            + " password is right.");
        }
        return true;
    }

    private static boolean isPage(@Nullable String contentType) {
        String type = contentType == null ? "" : contentType.strip().toLowerCase(Locale.ROOT);
        return type.startsWith("text/html") || type.startsWith("application/xhtml");
    }
}
