package dev.weir.testing;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.Externalizable;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.Serializable;

/** An application's classes, one for each format in which a Hazelcast message names its class. */
@SuppressWarnings("serial")
public final class ForeignTypes {
    private ForeignTypes() {}

    public record Reflected(int value) {}

    public static final class JavaSerialized implements Serializable {}

    public static final class DataSerialized implements DataSerializable {
        @Override
        public void writeData(ObjectDataOutput out) {}

        @Override
        public void readData(ObjectDataInput in) {}
    }

    public static final class Externalized implements Externalizable {
        public Externalized() {}

        @Override
        public void writeExternal(ObjectOutput out) {}

        @Override
        public void readExternal(ObjectInput in) {}
    }
}
