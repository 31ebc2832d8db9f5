package dev.weir.internal.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A shard as bytes: the time and the number of meters, then for each its id, quota, window and number of entries, and
 * those as key and time. The shard takes no step while it moves, so entries go in blocks.
 */
public final class StoredShard {
    private static final int ENTRY_BYTES = 2 * Long.BYTES;
    private static final int BLOCK_ENTRIES = 4096;

    private StoredShard() {}

    public static void write(Shard shard, long now, DataOutput out) throws IOException {
        List<BucketTable> tables = shard.tables();
        ByteBuffer block = ByteBuffer.allocate(BLOCK_ENTRIES * ENTRY_BYTES);
        out.writeLong(now);
        out.writeInt(tables.size() + shard.places.count());
        for (BucketTable table : tables) {
            long time = table.meter.refills() ? now : 0;
            writeMeter(table.meter, table.countLive(time), out);
            table.forEachLive(time, (key, fullAt) -> {
                if (!block.putLong(key)
                        .putLong(Shard.entryTime(table.meter, fullAt))
                        .hasRemaining()) {
                    flush(block, out);
                }
            });
            flush(block, out);
        }
        shard.places.forEach((bucket, number, place) -> {
            writeMeter(Shard.placeMeter(bucket, place.weight()), 1, out);
            out.writeLong(number);
            out.writeLong(place.lapsesAt());
        });
    }

    /** Fills an empty shard, and returns its time. */
    public static long read(DataInput in, Shard shard) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK_ENTRIES * ENTRY_BYTES);
        long now = in.readLong();
        shard.copyTime(now);
        for (int meters = in.readInt(); meters > 0; meters--) {
            Meter meter = new Meter(in.readLong(), in.readLong(), in.readLong());
            int entries = in.readInt();
            shard.expect(meter, entries);
            for (int left = entries; left > 0; left -= BLOCK_ENTRIES) {
                block.clear().limit(Math.min(left, BLOCK_ENTRIES) * ENTRY_BYTES);
                in.readFully(block.array(), 0, block.limit());
                while (block.hasRemaining()) {
                    shard.put(meter, block.getLong(), block.getLong(), now);
                }
            }
        }
        return now;
    }

    private static void writeMeter(Meter meter, int entries, DataOutput out) throws IOException {
        out.writeLong(meter.id());
        out.writeLong(meter.quota());
        out.writeLong(meter.window());
        out.writeInt(entries);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The block is allocated here, on the heap and whole.
    private static void flush(ByteBuffer block, DataOutput out) throws IOException {
        out.write(block.array(), 0, block.position());
        block.clear();
    }
}
