package dev.weir.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredShardTest {
    private static final Meter RATE = new Meter(1, 10, 1000);
    private static final Meter COUNT = new Meter(2, 10, -Meter.FOREVER);
    private static final long NOW = 50;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4095, 4096, 4097, 8191, 8192, 20_000})
    void aCopyHasEachBucketAndCountAndNoOther(int each) throws IOException {
        Shard shard = filled(each);
        Shard copy = copyOf(shard);

        assertThat(debts(copy)).hasSize(2 * each).isEqualTo(debts(shard));
        assertThat(copy.size()).isEqualTo(2 * each);
    }

    @Test
    void aLargeTableKeepsItsSeedAndSoIsFilledInOrder() throws IOException {
        Shard shard = filled(5000);

        assertThat(copyOf(shard).tables())
                .extracting(table -> table.seed)
                .containsExactly(shard.tables().get(0).seed, shard.tables().get(1).seed);
    }

    /** It also has a bucket that has refilled. */
    private static Shard filled(int each) {
        Shard shard = new Shard(Shard.NO_LEASE);
        SplittableRandom random = new SplittableRandom(each);
        shard.setDebt(RATE, 7, NOW, 0, Shard.Entries.IGNORED);
        for (int i = 0; i < each; i++) {
            shard.setDebt(RATE, random.nextLong(), NOW + 1 + i, 0, Shard.Entries.IGNORED);
            shard.setDebt(COUNT, random.nextLong(), 1 + i, 0, Shard.Entries.IGNORED);
        }
        return shard;
    }

    private static Shard copyOf(Shard shard) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StoredShard.write(shard, NOW, new DataOutputStream(bytes));
        Shard copy = new Shard(Shard.NO_LEASE);
        assertThat(StoredShard.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())), copy))
                .isEqualTo(NOW);
        return copy;
    }

    /** Each is looked up as a request would. */
    private static Set<List<Long>> debts(Shard shard) {
        Set<List<Long>> debts = new HashSet<>();
        shard.forEachDebt(
                NOW,
                debt -> debts.add(List.of(debt.meter().id(), debt.key(), shard.debt(debt.meter(), debt.key(), NOW))));
        return debts;
    }
}
