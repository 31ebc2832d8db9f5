package dev.weir.internal.manage;

import dev.weir.Health;
import dev.weir.RuleSummary;
import dev.weir.internal.adapter.Overview;
import dev.weir.internal.config.Settings;
import dev.weir.internal.share.Peers;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Asks every node how it is, and what each rule has passed and refused in the last hour. */
public final class Census {
    private static final String SUBJECT = "census";
    private static final int OWN_LINES = 6;

    private final Peers peers;
    private final History history;
    private final Supplier<Health> health;
    private final Supplier<String> fingerprint;

    public Census(
            Peers peers, Metrics metrics, InstantSource clock, Supplier<Health> health, Supplier<String> fingerprint) {
        this.peers = peers;
        this.history = new History(clock);
        this.health = health;
        this.fingerprint = fingerprint;
        metrics.watch(history::watch);
        peers.serve(SUBJECT, question -> report());
    }

    /** Call it several times a minute. */
    public void sample() {
        history.sample();
    }

    public Overview take(Settings settings, List<RuleSummary> rules) {
        List<Peers.Answer> answers = new ArrayList<>(peers.ask(SUBJECT, List.of()));
        answers.sort(Comparator.comparing(Peers.Answer::node));
        answers.add(0, new Peers.Answer(Peers.ownName(), report(), null));
        Map<String, long[]> sums = new HashMap<>();
        for (Peers.Answer answer : answers) {
            for (int i = OWN_LINES; i + 1 < answer.lines().size(); i += 2) {
                long[] sum = sums.computeIfAbsent(answer.lines().get(i), rule -> new long[2 * History.MINUTES]);
                String[] counts = answer.lines().get(i + 1).split(" ", -1);
                Arrays.setAll(sum, at -> sum[at] + Long.parseLong(counts[at]));
            }
        }
        return new Overview(
                settings.namespace(),
                settings.enabled(),
                settings.listsRefusals(),
                rules.stream().map(rule -> traffic(rule, sums)).toList(),
                answers.stream().map(Census::node).toList());
    }

    private List<String> report() {
        Health own = health.get();
        List<String> lines = new ArrayList<>(List.of(
                fingerprint.get(),
                String.valueOf(own.degraded()),
                String.valueOf(own.members()),
                String.valueOf(own.peersMissing()),
                String.valueOf(own.databaseDown()),
                String.valueOf(own.rulesDiffer())));
        history.read().forEach((rule, counts) -> {
            lines.add(rule);
            lines.add(Arrays.stream(counts).mapToObj(String::valueOf).collect(Collectors.joining(" ")));
        });
        return lines;
    }

    private static Overview.Node node(Peers.Answer answer) {
        List<String> lines = answer.lines();
        if (lines.size() < OWN_LINES) {
            return new Overview.Node(answer.node(), "", null);
        }
        return new Overview.Node(
                answer.node(),
                lines.get(0),
                new Health(
                        Boolean.parseBoolean(lines.get(1)),
                        Integer.parseInt(lines.get(2)),
                        Boolean.parseBoolean(lines.get(3)),
                        Boolean.parseBoolean(lines.get(4)),
                        Boolean.parseBoolean(lines.get(5))));
    }

    private static Overview.Traffic traffic(RuleSummary rule, Map<String, long[]> sums) {
        List<Long> counts = Arrays.stream(sums.getOrDefault(rule.name(), new long[2 * History.MINUTES]))
                .boxed()
                .toList();
        return new Overview.Traffic(
                rule, counts.subList(0, History.MINUTES), counts.subList(History.MINUTES, counts.size()));
    }
}
