package dev.weir.internal.cluster;

import static dev.weir.internal.cluster.Replicas.batch;
import static dev.weir.internal.cluster.Replicas.unit;
import static dev.weir.internal.cluster.Replicas.unitsSpent;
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
import dev.weir.internal.store.Charge;
import dev.weir.internal.store.DigestHash;
import dev.weir.internal.store.KeyHash;
import dev.weir.internal.store.Meter;
import dev.weir.internal.store.Operation;
import dev.weir.testing.Members;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nodes of different releases meet in a rolling restart. Whoever has to change these bytes raises {@link Wire#VERSION}. */
class FormatsTest {
    private static final long KEY = 0x1122334455667788L;

    private final SerializationService hazelcast = new DefaultSerializationServiceBuilder().build();
    private final Replicas replicas = new Replicas();

    @Test
    void keysAndLimitsHashAlikeEverywhere() {
        KeyHash hash = new DigestHash();
        assertThat(hash.add(KeyHash.EMPTY, "café")).isEqualTo(0xC02E25FF58788562L);
        assertThat(hash.add(KeyHash.EMPTY, 2, 3)).isEqualTo(0x42C6AEC2090FC48BL);
        assertThat(Replicas.FIVE_A_MINUTE.id()).isEqualTo(0x4B14A22A6C271473L);
    }

    @Test
    void kindsOfStep() {
        assertThat(List.of(Operation.TAKE, Operation.TAKE_GATE, Operation.PEEK, Operation.GIVE_BACK, Operation.RESET))
                .map(operation -> Wire.kind(Wire.step(operation, unit(KEY))[0]))
                .containsExactly(0, 1, 2, 3, 4);
        assertThat(List.of(Wire.SWEEP, Wire.CLEAR, Wire.FORMS_CHANGED)).containsExactly(16, 17, 18);
    }

    @Test
    void aBatchItsReplyItsBackupAndTheShard() throws IOException {
        Charge gate = unit(KEY);
        gate.gate = true;
        gate.next = unit(7);
        Charge taken = unit(7);
        taken.atNanos = 1000;
        BatchProcessor batch = batch(
                0x5E, 9, Wire.step(Operation.TAKE, gate), Wire.step(Operation.GIVE_BACK, taken), new long[] {Wire.SWEEP
                });
        assertThat(hex(batch)).isEqualTo(recorded("batch"));

        replicas.clock.set(1000);
        BatchProcessor received = read("batch", BatchProcessor.class);
        assertThat(hex(received.process(replicas.owner))).isEqualTo(recorded("reply"));
        assertThat(hex(received.getBackupProcessor())).isEqualTo(recorded("backup"));
        assertThat(hex(replicas.owner.getValue())).isEqualTo(recorded("shard"));

        read("backup", BackupProcessor.class).process(replicas.backup);
        assertThat(hex(replicas.backup.getValue())).isEqualTo(recorded("shard"));
    }

    @Test
    void aRecordedShardStillCounts() throws IOException {
        SharedShard shared = read("shard", SharedShard.class);
        shared.follow(replicas.clock::get);

        assertThat(shared.shardCount).isEqualTo(Replicas.SHARDS);
        assertThat(unitsSpent(shared, KEY)).isEqualTo(1);
        assertThat(shared.lastReplies.get(0x5EL).sequence()).isEqualTo(9);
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
                        .rule(Rule.named("login").limit("5/1m"))
                        .build())
                .toList();
        try {
            nodes.get(0).check("login", "198.51.100.7");
            List.of("ada", "bo", "cy", "di", "ed").forEach(name -> nodes.get(0).check("login", name));
            nodes.get(0).checkForm("contact", "2001:db8::1");
            StringBuilder places = new StringBuilder();
            IMap<Integer, SharedShard> map = member.getMap("dev.weir.buckets.formats");
            for (int shard = 0; shard < Replicas.SHARDS; shard++) {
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
        shared.shard.writeTo(new DataOutputStream(bytes));
        ByteBuffer in = ByteBuffer.wrap(bytes.toByteArray()).position(Long.BYTES);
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
