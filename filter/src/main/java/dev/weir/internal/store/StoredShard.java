package dev.weir.internal.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A shard as bytes: the time and the number of meters, then for each its id, quota, window and number of entries, and
 * those as key and time.
 *
 * <p>The shard takes no step while it moves, so entries go in blocks. A large table begins with an entry whose time is
 * zero and whose key is the table's seed, which lets the reader fill its own in order. To any other reader that is a
 * bucket that has refilled.
 */
public final class StoredShard {
    private static final int BLOCK_ENTRIES = 4096;

    private final long[] words = new long[2 * BLOCK_ENTRIES];
    private final byte[] bytes = new byte[words.length * Long.BYTES];
    private int size;

    private StoredShard() {}

    public static void write(Shard shard, long now, DataOutput out) throws IOException {
        List<BucketTable> tables = shard.tables();
        StoredShard block = new StoredShard();
        out.writeLong(now);
        out.writeInt(tables.size() + shard.places.count());
        for (BucketTable table : tables) {
            block.writeTable(table, table.meter.refills() ? now : 0, out);
        }
        shard.places.forEach((bucket, number, place) -> {
            writeMeter(Shard.placeMeter(bucket, place.weight()), 1, out);
            out.writeLong(number);
            out.writeLong(place.lapsesAt());
        });
    }

    /** Fills an empty shard, and returns its time. */
    public static long read(DataInput in, Shard shard) throws IOException {
        StoredShard block = new StoredShard();
        long now = in.readLong();
        shard.copyTime(now);
        for (int meters = in.readInt(); meters > 0; meters--) {
            Meter meter = new Meter(in.readLong(), in.readLong(), in.readLong());
            int entries = in.readInt();
            if (Shard.isPlace(meter)) {
                for (int left = entries; left > 0; left--) {
                    shard.put(meter, in.readLong(), in.readLong(), now);
                }
            } else if (meter.refills()) {
                shard.buckets.add(block.readTable(meter, entries, now, in));
            } else {
                shard.counts.add(block.readTable(meter, entries, 0, in));
            }
        }
        return now;
    }

    private void writeTable(BucketTable table, long now, DataOutput out) throws IOException {
        int live = table.countLive(now);
        boolean seeded = live > BLOCK_ENTRIES;
        long shift = Shard.entryShift(table.meter);
        writeMeter(table.meter, seeded ? live + 1 : live, out);
        if (seeded) {
            add(table.seed, 0, out);
        }
        table.forEachLive(now, (key, fullAt) -> add(key, fullAt + shift, out));
        flush(out);
    }

    private BucketTable readTable(Meter meter, int entries, long now, DataInput in) throws IOException {
        int left = entries - fill(entries, in);
        boolean seeded = size > 0 && words[1] == 0;
        BucketTable table = new BucketTable(
                meter, entries, seeded ? words[0] : ThreadLocalRandom.current().nextLong());
        for (; size > 0; left -= fill(left, in)) {
            table.addAll(words, size, now, Shard.entryShift(meter));
        }
        return table;
    }

    private static void writeMeter(Meter meter, int entries, DataOutput out) throws IOException {
        out.writeLong(meter.id());
        out.writeLong(meter.quota());
        out.writeLong(meter.window());
        out.writeInt(entries);
    }

    private void add(long key, long time, DataOutput out) throws IOException {
        words[size++] = key;
        words[size++] = time;
        if (size == words.length) {
            flush(out);
        }
    }

    private void flush(DataOutput out) throws IOException {
        ByteBuffer.wrap(bytes).asLongBuffer().put(words, 0, size);
        out.write(bytes, 0, size * Long.BYTES);
        size = 0;
    }

    /** Reads a block of at most that many entries, and returns how many it has. */
    private int fill(int entries, DataInput in) throws IOException {
        size = 2 * Math.min(entries, BLOCK_ENTRIES);
        if (size > 0) {
            in.readFully(bytes, 0, size * Long.BYTES);
            ByteBuffer.wrap(bytes).asLongBuffer().get(words, 0, size);
        }
        return size / 2;
    }
}
