package dev.weir.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.internal.nio.ClassLoaderUtil;
import dev.weir.testing.ForeignTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnTypesLoaderTest {
    private static final Class<?> FOREIGN = ForeignTypes.DataSerialized.class;
    private static final Class<?> CONFIGURED = ForeignTypes.Externalized.class;

    private final OwnTypesLoader loader =
            new OwnTypesLoader(getClass().getClassLoader(), "<listener>" + CONFIGURED.getName() + "</listener>");

    @BeforeEach
    void seal() {
        loader.seal();
    }

    /** No method of Hazelcast's serialization is on the stack, as if all of them had been renamed. */
    @Test
    void anyPartOfHazelcastIsRefusedAForeignClass() {
        assertThatThrownBy(() -> ClassLoaderUtil.newInstance(loader, FOREIGN.getName()))
                .isInstanceOf(SecurityException.class);
        assertThatThrownBy(() -> ClassLoaderUtil.loadClass(loader, "[L" + FOREIGN.getName() + ";"))
                .isInstanceOf(SecurityException.class);
    }

    @Test
    void hazelcastGetsWhatItsConfigurationNames() throws ClassNotFoundException {
        assertThat(ClassLoaderUtil.loadClass(loader, CONFIGURED.getName())).isEqualTo(CONFIGURED);
    }

    @Test
    void aLoggingLibraryGetsItsParts() throws ClassNotFoundException {
        assertThat(Class.forName(FOREIGN.getName(), false, loader)).isEqualTo(FOREIGN);
    }
}
