package dev.weir.internal.share;

import dev.weir.internal.store.Step;
import java.nio.LongBuffer;
import java.util.function.Consumer;

/**
 * What nodes tell each other, as the first wire version and a step or a code. A node may miss one: what it remembers
 * of refusals and of forms lapses by itself soon after.
 */
public final class Notices {
    private static final long FORMS_CHANGED = 18;

    private final Transport transport;
    private volatile Consumer<Step> onReset = step -> {};
    private volatile Runnable onFormsChanged = () -> {};

    private Notices(Transport transport) {
        this.transport = transport;
    }

    public static Notices over(Transport transport) {
        Notices notices = new Notices(transport);
        transport.subscribe(notices::hear);
        return notices;
    }

    public void onFormsChanged(Runnable action) {
        onFormsChanged = action;
    }

    public void announceFormsChanged() {
        transport.publish(new long[] {Wire.FIRST.version, FORMS_CHANGED});
    }

    void onReset(Consumer<Step> action) {
        onReset = action;
    }

    void announceReset(Step reset) {
        Words notice = new Words(8).add(Wire.FIRST.version);
        Wire.FIRST.write(reset, notice);
        transport.publish(notice.toArray());
    }

    private void hear(long[] notice) {
        if (notice[0] != Wire.FIRST.version) {
            return;
        }
        if (notice[1] == FORMS_CHANGED) {
            onFormsChanged.run();
        } else {
            onReset.accept(Wire.FIRST.readStep(LongBuffer.wrap(notice).position(1)));
        }
    }
}
