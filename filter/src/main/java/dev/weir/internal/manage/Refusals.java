package dev.weir.internal.manage;

import dev.weir.Outcome;
import dev.weir.RefusedClient;
import dev.weir.internal.decide.Decider;
import dev.weir.internal.decide.RefusalList;
import dev.weir.internal.share.Peers;
import dev.weir.internal.text.ThrottledLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The refusal lists of all nodes as one. A key stays on its node: questions carry hashes, and answers masked text. */
public final class Refusals {
    private static final String CURRENT = "refused";
    private static final String FIND = "find";
    private static final String UNBLOCK = "unblock";
    private static final int LINES_EACH = 10;

    private final RefusalList own;
    private final Decider decider;
    private final Peers peers;
    private final ThrottledLog incomplete = new ThrottledLog();

    public Refusals(RefusalList own, Decider decider, Peers peers) {
        this.own = own;
        this.decider = decider;
        this.peers = peers;
        peers.serve(CURRENT, question -> write(own.current()));
        peers.serve(
                FIND, marks -> write(own.find(marks.stream().map(Long::valueOf).collect(Collectors.toSet()))));
        peers.serve(UNBLOCK, id -> List.of(String.valueOf(unblockHere(id.get(0)))));
    }

    public List<RefusedClient> current() {
        return gather(own.current(), peers.ask(CURRENT, List.of()));
    }

    /** Only one node knows a request id, so all are asked again for the clients found, to have their whole count. */
    public List<RefusedClient> find(Set<Long> marks) {
        Set<Long> clients = search(marks).stream()
                .map(client -> HexFormat.fromHexDigitsToLong(client.id()))
                .collect(Collectors.toSet());
        return clients.isEmpty() ? List.of() : search(clients);
    }

    public boolean unblock(String id) {
        // Whatever else was passed, by mistake, might be a key.
        if (!id.matches("[0-9a-f]{16}")) {
            throw new IllegalArgumentException("Expected the id of a refused client, such as 3fa94c0d17be6258.");
        }
        boolean here = unblockHere(id);
        List<Peers.Answer> answers = peers.ask(UNBLOCK, List.of(id));
        if (here || answers.stream().anyMatch(answer -> answer.lines().contains("true"))) {
            return true;
        }
        for (Peers.Answer answer : answers) {
            if (answer.failure() != null) {
                throw new IllegalStateException(
                        "The client may still be blocked on " + answer.node() + ". " + answer.failure());
            }
        }
        return false;
    }

    private List<RefusedClient> search(Set<Long> marks) {
        return gather(
                own.find(marks),
                peers.ask(FIND, marks.stream().map(String::valueOf).toList()));
    }

    private boolean unblockHere(String id) {
        return own.billsOf(id, decider).stream().filter(decider::reset).count() > 0;
    }

    private List<RefusedClient> gather(List<RefusedClient> here, List<Peers.Answer> answers) {
        List<RefusedClient> all = new ArrayList<>(here);
        for (Peers.Answer answer : answers) {
            if (answer.failure() != null) {
                incomplete.warn(() -> "The refusals of " + answer.node() + " are not listed. " + answer.failure());
            }
            for (int i = 0; i + LINES_EACH <= answer.lines().size(); i += LINES_EACH) {
                all.add(read(answer.lines().subList(i, i + LINES_EACH)));
            }
        }
        Map<String, RefusedClient> byId = new TreeMap<>();
        all.forEach(client -> byId.merge(client.id(), client, Refusals::sum));
        return byId.values().stream()
                .sorted(Comparator.comparingLong(RefusedClient::count).reversed())
                .toList();
    }

    private static RefusedClient sum(RefusedClient one, RefusedClient other) {
        Comparator<RefusedClient> age =
                Comparator.comparing(RefusedClient::lastRefused).thenComparing(RefusedClient::retryAfter);
        RefusedClient last = age.compare(one, other) >= 0 ? one : other;
        return new RefusedClient(
                last.id(),
                last.rule(),
                last.client(),
                last.outcome(),
                last.limit(),
                one.count() + other.count(),
                last.lastRefused(),
                last.retryAfter(),
                last.banned(),
                last.dryRun());
    }

    private static List<String> write(Collection<RefusedClient> clients) {
        return clients.stream()
                .flatMap(client -> Stream.<Object>of(
                        client.id(),
                        client.rule(),
                        client.client(),
                        client.outcome(),
                        client.limit(),
                        client.count(),
                        client.lastRefused(),
                        client.retryAfter(),
                        client.banned(),
                        client.dryRun()))
                .map(String::valueOf)
                .toList();
    }

    private static RefusedClient read(List<String> lines) {
        return new RefusedClient(
                lines.get(0),
                lines.get(1),
                lines.get(2),
                Outcome.valueOf(lines.get(3)),
                lines.get(4),
                Long.parseLong(lines.get(5)),
                Instant.parse(lines.get(6)),
                Duration.parse(lines.get(7)),
                Boolean.parseBoolean(lines.get(8)),
                Boolean.parseBoolean(lines.get(9)));
    }
}
