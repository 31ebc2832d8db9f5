package dev.weir.internal.engine;

import dev.weir.internal.config.Keys;
import dev.weir.internal.config.Values;
import dev.weir.internal.share.Peers;
import dev.weir.internal.text.Text;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rules on this node or on all, and watches whether the nodes agree. Each node's status has the stamp of
 * the last change for all that it has met, and whoever has a later one sends it again. So a change reaches a node that
 * joins later or was cut off, and of two changes the later one wins. Thread-safe.
 */
final class Rollout {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final String SUBJECT = "change";
    private static final String RELOAD = "reload";
    private static final String SET = "set";

    /**
     * A change for all nodes. It holds the keys of named rules or nothing, and so never a secret.
     *
     * @param stamp microseconds since the epoch, or more
     * @param rules null if each node is to read its own configuration
     */
    private record Change(long stamp, @Nullable Values rules) {
        List<String> toLines() {
            List<String> lines = new ArrayList<>(List.of(String.valueOf(stamp), rules == null ? RELOAD : SET));
            if (rules != null) {
                rules.text().forEach((key, value) -> lines.addAll(List.of(key.substring(Keys.RULE.length()), value)));
            }
            return lines;
        }

        static Change read(List<String> lines) {
            Map<String, String> rules = new HashMap<>();
            for (int i = 2; i < lines.size(); i += 2) {
                rules.put(Keys.RULE + lines.get(i), lines.get(i + 1));
            }
            return new Change(Long.parseLong(lines.get(0)), lines.get(1).equals(SET) ? new Values(rules) : null);
        }
    }

    private final Rules rules;
    private final Supplier<Values> source;
    private final Peers peers;
    private final long startedAt = now();
    private volatile Change last = new Change(0, null);

    /** Why the last change is not in force here, in words that may go to another node. */
    private @Nullable String failure;

    private boolean overridden;
    private boolean reportedDifference;

    Rollout(Rules rules, Supplier<Values> source, Peers peers) {
        this.rules = rules;
        this.source = source;
        this.peers = peers;
        peers.serve(SUBJECT, lines -> receive(Change.read(lines)));
    }

    void start() {
        peers.start(this::status, this::review);
    }

    /** @param replacements null to read the configuration again */
    synchronized void changeHere(@Nullable Values replacements) {
        apply(replacements);
        overridden = true;
        peers.announce();
    }

    void changeEverywhere(@Nullable Values replacements) {
        Change change;
        synchronized (this) {
            apply(replacements);
            // The random part keeps two changes of the same millisecond apart.
            long stamp = now() + ThreadLocalRandom.current().nextInt(1000);
            change = new Change(Math.max(stamp, last.stamp + 1), replacements);
            adopt(change, null);
        }
        String failures = peers.ask(SUBJECT, change.toLines()).stream()
                .filter(answer -> answer.failure() != null)
                .map(answer -> "\n  " + answer.node() + ": " + answer.failure())
                .collect(Collectors.joining());
        if (!failures.isEmpty()) {
            throw new IllegalStateException("The change is in force on this node, but not on all others." + failures);
        }
    }

    /** A node that is still starting may read its configuration again after it has been sent the cluster's rules. */
    synchronized void restore() {
        if (overridden && last.rules != null) {
            adopt(last, attempt(last));
        }
    }

    /** Goes back to the configured rules if an annotation needs one of them, so that a new version can be deployed. */
    synchronized void makeRoomFor(String rule) {
        String prefix = Keys.RULE + rule.toLowerCase(Locale.ROOT) + ".";
        if (last.rules != null && !has(rules.book().settings.values(), prefix) && has(source.get(), prefix)) {
            LOG.log(
                    Level.WARNING,
                    "The rules that were set for all nodes lack " + Text.quote(rule)
                            + ", which an annotation names. So this node keeps its configured rules.");
            changeHere(null);
        }
    }

    boolean rulesDiffer() {
        return !dissenters().isEmpty();
    }

    private synchronized List<String> receive(Change change) {
        if (change.stamp > last.stamp) {
            boolean readSince = change.rules == null && last.stamp == 0 && change.stamp < startedAt;
            adopt(change, readSince ? null : attempt(change));
        }
        if (change.stamp == last.stamp && failure != null) {
            throw new IllegalStateException(failure);
        }
        return List.of();
    }

    private @Nullable String attempt(Change change) {
        LOG.log(
                Level.INFO,
                change.rules == null
                        ? "All nodes have been told to reload."
                        : "Rules have been set for all nodes, in place of the configured ones until a reload.");
        try {
            apply(change.rules);
            return null;
        } catch (RuntimeException e) {
            // The message may quote this node's configuration.
            return change.rules == null
                    ? "Its configuration is wrong, as its log explains."
                    : String.valueOf(e.getMessage());
        }
    }

    private void apply(@Nullable Values replacements) {
        rules.replace(values -> replacements == null ? source.get() : values.withRulesOf(replacements));
    }

    private void adopt(Change change, @Nullable String whyNot) {
        last = change;
        failure = whyNot;
        overridden = false;
        peers.announce();
    }

    private synchronized List<String> status() {
        return List.of(String.valueOf(last.stamp), rules.book().fingerprint);
    }

    /** A node that has met another change than this one is about to catch up, or this one is. */
    private List<String> dissenters() {
        String stamp = String.valueOf(last.stamp);
        String own = rules.book().fingerprint;
        return peers.known().stream()
                .filter(peer -> peer.status().size() > 1
                        && peer.status().get(0).equals(stamp)
                        && !peer.status().get(1).equals(own))
                .map(Peers.Peer::name)
                .sorted()
                .toList();
    }

    private synchronized void review() {
        List<Long> stamps = peers.known().stream()
                .filter(peer -> !peer.status().isEmpty() && peer.status().get(0).matches("\\d{1,18}"))
                .map(peer -> Long.valueOf(peer.status().get(0)))
                .toList();
        if (stamps.stream().anyMatch(stamp -> stamp < last.stamp)) {
            peers.tell(SUBJECT, last.toLines());
        }
        List<String> dissenters = dissenters();
        if (!dissenters.isEmpty() && !reportedDifference) {
            reportedDifference = true;
            LOG.log(
                    Level.WARNING,
                    "The rules of this node differ from those of " + Text.quote(String.join(", ", dissenters))
                            + ". Limits with other numbers count apart, so a client may get both allowances. That is"
                            + " to be expected during a rolling deploy. Otherwise give all nodes the same"
                            + " configuration and call reloadEverywhere.");
        } else if (dissenters.isEmpty()
                && reportedDifference
                && stamps.stream().allMatch(stamp -> stamp == last.stamp)) {
            reportedDifference = false;
            LOG.log(Level.INFO, "All nodes have the same rules again.");
        }
    }

    private static boolean has(Values values, String keyPrefix) {
        return values.text().keySet().stream().anyMatch(key -> key.startsWith(keyPrefix));
    }

    private static long now() {
        return System.currentTimeMillis() * 1000;
    }
}
