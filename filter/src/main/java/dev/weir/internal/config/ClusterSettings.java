package dev.weir.internal.config;

import dev.weir.internal.text.Numbers;
import dev.weir.internal.text.Text;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach the cluster; null or empty where a key is not set.
 *
 * @param grid whether Payara instances that share a data grid share their counts, where no other way is set
 */
public record ClusterSettings(
        List<String> members,
        @Nullable String dns,
        @Nullable String configFile,
        @Nullable String instanceName,
        @Nullable Integer port,
        @Nullable String bind,
        @Nullable String name,
        @Nullable Integer chosenShards,
        boolean grid) {

    static ClusterSettings read(Values values) {
        List<String> ways = setAmong(values, "members", "dns", "config", "instance-name");
        if (ways.size() > 1) {
            throw values.wrong(ways.get(1), "it cannot be combined with ratelimit." + ways.get(0));
        }
        List<String> forOwnMember = setAmong(values, "port", "bind", "name");
        boolean grid = values.flag("cluster.data-grid", true);
        if (!forOwnMember.isEmpty() && ((ways.isEmpty() && !grid) || values.has("cluster.instance-name"))) {
            throw values.wrong(
                    forOwnMember.get(0), "it applies only with ratelimit.cluster.members, .dns, .config or .data-grid");
        }
        return new ClusterSettings(
                values.get("cluster.members", "", ClusterSettings::members),
                values.optional("cluster.dns", text -> text),
                values.optional("cluster.config", text -> text),
                values.optional("cluster.instance-name", text -> text),
                values.optional("cluster.port", text -> (int) Numbers.parse(text, 1, 0xFFFF)),
                values.optional("cluster.bind", text -> text),
                values.optional("cluster.name", text -> text),
                values.optional("cluster.shards", text -> (int) Numbers.parse(text, 1, 256)),
                grid);
    }

    public boolean isSet() {
        return !members.isEmpty() || dns != null || configFile != null || instanceName != null;
    }

    private static List<String> setAmong(Values values, String... keys) {
        return Arrays.stream(keys)
                .map(key -> "cluster." + key)
                .filter(values::has)
                .toList();
    }

    private static List<String> members(String text) {
        List<String> members = Text.items(text.replace(' ', ','));
        members.forEach(member -> MemberAddress.parse(member, 1));
        return members;
    }
}
