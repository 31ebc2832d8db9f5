package dev.weir.console;

import dev.weir.Health;
import dev.weir.internal.adapter.Overview.Node;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of the page that are about the cluster. */
final class Nodes {
    private Nodes() {}

    static Html summary(List<Node> nodes) {
        List<String> troubles =
                nodes.stream().flatMap(Nodes::troubles).distinct().toList();
        return tags(troubles, Words.count(nodes.size(), "node") + ", healthy");
    }

    static Html table(List<Node> nodes) {
        Health own = nodes.get(0).health();
        int strangers = own == null ? 0 : own.members() - nodes.size();
        return Html.of(
                "{}{}",
                Table.of(
                        "nodes",
                        List.of("Node", "Members seen", "Rules’ fingerprint", "Health"),
                        IntStream.range(0, nodes.size()).mapToObj(i -> row(nodes.get(i), i == 0))),
                Html.of(
                                "<p class=\"muted\">Not shown: {} without this application, or with an older Weir.</p>",
                                Words.count(strangers, "member"))
                        .onlyIf(strangers > 0));
    }

    private static List<?> row(Node node, boolean own) {
        Health health = node.health();
        return List.of(
                Html.of(
                        "<span class=\"code\">{}</span>{}",
                        node.name(),
                        Html.tag("plain", "this node").onlyIf(own)),
                health == null ? "Unknown" : Words.count(health.members()),
                health == null ? "Unknown" : Html.of("<span class=\"code\">{}</span>", node.rules()),
                tags(troubles(node).toList(), "healthy"));
    }

    private static Html tags(List<String> troubles, String ifNone) {
        return troubles.isEmpty()
                ? Html.tag("good", ifNone)
                : Html.join(troubles.stream().map(trouble -> Html.tag("bad", trouble)));
    }

    private static Stream<String> troubles(Node node) {
        Health health = node.health();
        if (health == null) {
            return Stream.of("no answer");
        }
        return Stream.of(
                        health.degraded() ? "degraded" : "",
                        health.peersMissing() ? "peers missing" : "",
                        health.databaseDown() ? "database down" : "",
                        health.rulesDiffer() ? "rules differ" : "")
                .filter(trouble -> !trouble.isEmpty());
    }
}
