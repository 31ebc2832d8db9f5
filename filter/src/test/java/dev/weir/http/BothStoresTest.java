package dev.weir.http;

import dev.weir.testing.Stores;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests in the process, and again on two nodes. */
@ParameterizedClass
@EnumSource(Stores.class)
abstract class BothStoresTest extends HttpTest {
    @Parameter
    Stores store;

    @Override
    final Stores store() {
        return store;
    }
}
