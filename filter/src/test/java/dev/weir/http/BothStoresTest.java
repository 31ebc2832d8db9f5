package dev.weir.http;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests in the process, and again on two nodes. */
@ParameterizedClass
@EnumSource(Layout.class)
abstract class BothStoresTest extends HttpTest {
    @Parameter
    Layout layout;

    @Override
    final Layout layout() {
        return layout;
    }
}
