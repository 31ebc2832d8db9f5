package dev.weir.internal.share;

import dev.weir.internal.store.Step;
import java.lang.System.Logger.Level;
import java.nio.LongBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * What nodes tell each other: the first wire version and a step or a code, or else a {@link Letter}. A node may miss
 * one: what it remembers of refusals and of forms lapses by itself soon after.
 */
public final class Notices {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final long FORMS_CHANGED = 18;

    private final Transport transport;
    private final List<Consumer<Step>> onReset = new CopyOnWriteArrayList<>();
    private volatile Runnable onFormsChanged = () -> {};
    private volatile Consumer<Letter> onLetter = letter -> {};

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

    /** Adds something to do when any node has reset some buckets, or cleared all. */
    public void onReset(Consumer<Step> action) {
        onReset.add(action);
    }

    void announceReset(Step reset) {
        Words notice = new Words(8).add(Wire.FIRST.version);
        Wire.FIRST.write(reset, notice);
        transport.publish(notice.toArray());
    }

    void onLetter(Consumer<Letter> action) {
        onLetter = action;
    }

    void send(Letter letter) {
        transport.publish(letter.toWords());
    }

    /** The other members. One need not run this application. */
    int others() {
        return Math.max(transport.members() - 1, 0);
    }

    private void hear(long[] notice) {
        try {
            Letter letter = Letter.read(notice);
            if (letter != null) {
                onLetter.accept(letter);
            } else if (notice[0] == Wire.FIRST.version && notice[1] == FORMS_CHANGED) {
                onFormsChanged.run();
            } else if (notice[0] == Wire.FIRST.version) {
                Step reset = Wire.FIRST.readStep(LongBuffer.wrap(notice).position(1));
                onReset.forEach(action -> action.accept(reset));
            }
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, "A notice from another node cannot be read.", e);
        }
    }
}
