package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.internal.serialization.impl.HeapData;
import com.hazelcast.map.IMap;
import dev.weir.ManualClock;
import dev.weir.RateLimiter;
import dev.weir.Rule;
import dev.weir.internal.share.Replica;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Meter;
import dev.weir.testing.Members;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Nodes of different releases meet in a rolling restart. Whoever has to change these bytes raises {@link Replica#FORMAT}. */
class FormatsTest {
    private static final int SHARDS = 4;

    private final SerializationService hazelcast = new DefaultSerializationServiceBuilder().build();
    private final AtomicLong clock = new AtomicLong();

    @Test
    void keysAndLimitsHashAlikeEverywhere() {
        KeyHash hash = new DigestHash();
        assertThat(hash.add(KeyHash.EMPTY, "café")).isEqualTo(0xC02E25FF58788562L);
        assertThat(hash.add(KeyHash.EMPTY, 2, 3)).isEqualTo(0x42C6AEC2090FC48BL);
        assertThat(Meter.named("login", 5, Duration.ofMinutes(1)).id()).isEqualTo(0x4B14A22A6C271473L);
    }

    @Test
    void aRecordedBatchGivesItsRecordedReplyBackupAndShard() throws IOException {
        Map.Entry<Integer, SharedShard> owner =
                new AbstractMap.SimpleEntry<>(0, new SharedShard(new Replica(clock::get)));
        Map.Entry<Integer, SharedShard> backup =
                new AbstractMap.SimpleEntry<>(0, new SharedShard(new Replica(clock::get)));
        clock.set(1000);
        BatchProcessor received = read("batch", BatchProcessor.class);

        assertThat(hex(received)).isEqualTo(recorded("batch"));
        assertThat(hex(received.process(owner))).isEqualTo(recorded("reply"));
        assertThat(hex(received.getBackupProcessor())).isEqualTo(recorded("backup"));
        assertThat(hex(owner.getValue())).isEqualTo(recorded("shard"));
        read("backup", BackupProcessor.class).process(backup);
        assertThat(hex(backup.getValue())).isEqualTo(recorded("shard"));
    }

    @Test
    void aRecordedShardOpensWhole() throws IOException {
        SharedShard shared = read("shard", SharedShard.class);
        shared.replica.follow(clock::get);

        assertThat(hex(shared)).isEqualTo(recorded("shard"));
    }

    @Test
    void aShardOfAnotherVersionIsRefused() throws IOException {
        byte[] next = HexFormat.of().parseHex(recorded("shard").replaceFirst("0000000100000004", "0000000200000004"));

        assertThatThrownBy(() -> hazelcast.toObject(new HeapData(next)))
                .hasMessageContaining("format version 2 and this node version 1");
    }

    /** Where a client's buckets lie is part of the format: the rule's name, the key's parts, and the shard. */
    @Test
    void aClientsBucketsLieWhereTheyDid() throws IOException {
        HazelcastInstance member = Members.shared().get(0);
        ManualClock clock = new ManualClock();
        List<RateLimiter> nodes = Members.shared().stream()
                .map(each -> RateLimiter.builder()
                        .hazelcast(each)
                        .clock(clock)
                        .set("ratelimit.namespace", "formats")
                        .set("ratelimit.store.timeout", "30s")
                        .set("ratelimit.cluster.shards", "" + SHARDS)
                        .rule(Rule.named("login").limit("5/1m"))
                        .build())
                .toList();
        try {
            nodes.get(0).check("login", "198.51.100.7");
            List.of("ada", "bo", "cy", "di", "ed").forEach(name -> nodes.get(0).check("login", name));
            nodes.get(0).checkForm("contact", "2001:db8::1");
            StringBuilder places = new StringBuilder();
            IMap<Integer, SharedShard> map = member.getMap("dev.weir.buckets.formats");
            for (int shard = 0; shard < SHARDS; shard++) {
                for (String bucket : buckets(map.get(shard))) {
                    places.append("%02x".formatted(shard)).append(bucket);
                }
            }
            assertThat(places.toString()).isEqualTo(recorded("places"));
        } finally {
            nodes.forEach(RateLimiter::close);
        }
    }

    /** Each bucket's limit and key. */
    private static List<String> buckets(SharedShard shared) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        shared.replica.writeTo(new DataOutputStream(bytes));
        ByteBuffer in = ByteBuffer.wrap(bytes.toByteArray()).position(2 * Long.BYTES);
        List<String> buckets = new ArrayList<>();
        for (int limits = in.getInt(); limits > 0; limits--) {
            Meter meter = new Meter(in.getLong(), in.getLong(), in.getLong());
            for (int count = in.getInt(); count > 0; count--) {
                buckets.add("%016x%016x".formatted(meter.id(), in.getLong()));
                in.getLong();
            }
        }
        return buckets.stream().sorted().toList();
    }

    private String hex(Object message) {
        return HexFormat.of().formatHex(hazelcast.toData(message).toByteArray());
    }

    private <T> T read(String name, Class<T> type) throws IOException {
        return type.cast(hazelcast.toObject(new HeapData(HexFormat.of().parseHex(recorded(name)))));
    }

    private static String recorded(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/formats", name + ".hex"))
                .replaceAll("#.*|\\s", "");
    }
}
