package dev.weir.bench.peer;

import static java.util.Objects.requireNonNull;

import com.hazelcast.config.SerializationConfig;
import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.IdentifiedDataSerializable;
import io.github.bucket4j.distributed.remote.AbstractBinaryTransaction;
import io.github.bucket4j.distributed.remote.RemoteBucketState;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a Bucket4j command where its bucket lives. The backup gets the finished state, or nothing if none changed. */
final class BucketProcessor implements EntryProcessor<String, byte[], byte[]>, IdentifiedDataSerializable {
    private static final long serialVersionUID = 1;
    private static final int FACTORY = 4000;
    private static final int COMMAND = 1;
    private static final int WRITE = 2;

    private byte[] request;
    private @Nullable Write write;

    BucketProcessor(byte[] request) {
        this.request = request;
    }

    /** Hazelcast's fastest serialization: no class names and no reflection. */
    static void registerSerializers(SerializationConfig config) {
        byte[] unread = {};
        config.addDataSerializableFactory(
                FACTORY, type -> type == COMMAND ? new BucketProcessor(unread) : new Write(unread, 0));
    }

    @Override
    public byte[] process(Map.Entry<String, byte[]> entry) {
        return new AbstractBinaryTransaction(request) {
            @Override
            public boolean exists() {
                return entry.getValue() != null;
            }

            @Override
            protected byte[] getRawState() {
                return entry.getValue();
            }

            @Override
            protected void setRawState(byte[] bytes, RemoteBucketState state) {
                write = new Write(
                        bytes, getExpirationStrategy().calculateTimeToLiveMillis(state, getCurrentTimeNanos()));
                write.process(entry);
            }
        }.execute();
    }

    @Override
    public @Nullable EntryProcessor<String, byte[], byte[]> getBackupProcessor() {
        return write;
    }

    @Override
    public int getFactoryId() {
        return FACTORY;
    }

    @Override
    public int getClassId() {
        return COMMAND;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        out.writeByteArray(request);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        request = requireNonNull(in.readByteArray());
    }

    private static final class Write implements EntryProcessor<String, byte[], byte[]>, IdentifiedDataSerializable {
        private static final long serialVersionUID = 1;

        private byte[] state;
        private long lifeMillis;

        Write(byte[] state, long lifeMillis) {
            this.state = state;
            this.lifeMillis = lifeMillis;
        }

        @Override
        public byte @Nullable [] process(Map.Entry<String, byte[]> entry) {
            ((ExtendedMapEntry<String, byte[]>) entry).setValue(state, lifeMillis, TimeUnit.MILLISECONDS);
            return null;
        }

        @Override
        public int getFactoryId() {
            return FACTORY;
        }

        @Override
        public int getClassId() {
            return WRITE;
        }

        @Override
        public void writeData(ObjectDataOutput out) throws IOException {
            out.writeByteArray(state);
            out.writeLong(lifeMillis);
        }

        @Override
        public void readData(ObjectDataInput in) throws IOException {
            state = requireNonNull(in.readByteArray());
            lifeMillis = in.readLong();
        }
    }
}
