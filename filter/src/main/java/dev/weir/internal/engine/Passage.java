package dev.weir.internal.engine;

import dev.weir.Decision;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Ending;
import dev.weir.internal.adapter.Header;
import dev.weir.internal.adapter.Reply;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.ResponseHeaders;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import dev.weir.internal.decide.Verdict;
import dev.weir.internal.reply.Cors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request's dealings with the limiter. */
final class Passage implements Visit {
    private final Engine engine;
    /** Replaced and never changed, since an asynchronous request moves between threads. */
    private volatile List<Verdict> passes = List.of();

    private volatile boolean failed;
    private boolean refused;
    private volatile boolean succeeded;
    private @Nullable Carrier carrier;

    Passage(Engine engine) {
        this.engine = engine;
    }

    @Override
    public @Nullable Decision decide(Request request, List<List<String>> readings, Stage stage) {
        return engine.decide(request, readings, stage, this);
    }

    @Override
    public @Nullable Decision decide(Request request, List<Target> targets, Map<String, String> parameters) {
        return engine.decide(request, targets, parameters, this);
    }

    @Override
    public Reply refuse(Decision refusal, Request request, ResponseHeaders existing) {
        return engine.refuse(refusal, request, this, existing::lines);
    }

    @Override
    public List<Header> fields(int status, ResponseHeaders existing) {
        List<Header> fields = new ArrayList<>(engine.fields(this, status));
        if (!engine.cors().isOff()) {
            fields.add(new Header(Cors.EXPOSE, engine.cors().exposed(existing.lines(Cors.EXPOSE))));
        }
        return fields;
    }

    @Override
    public boolean isField(String name) {
        return Cors.EXPOSE.equalsIgnoreCase(name) && !engine.cors().isOff();
    }

    @Override
    public void markSucceeded() {
        succeeded = true;
    }

    @Override
    public void settle(long units) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean measuresBody() {
        return false;
    }

    @Override
    public void bodyRead(long bytes) {}

    @Override
    public boolean awaitsEnd() {
        return countsFailures();
    }

    @Override
    public void close() {}

    @Override
    public void carriedBy(Carrier outer) {
        carrier = outer;
    }

    @Override
    public @Nullable Carrier carrier() {
        return carrier;
    }

    List<Verdict> passes() {
        return passes;
    }

    /** Whether anything has been charged and still stands. */
    public boolean isCounted() {
        return !passes.isEmpty();
    }

    public boolean isRefused() {
        return refused;
    }

    public void markFailed() {
        failed = true;
    }

    /** Whether {@link #finish} has anything to do. */
    public boolean countsFailures() {
        for (Verdict pass : passes) {
            if (pass.countsFailures()) {
                return true;
            }
        }
        return false;
    }

    /** Settles the rules that count only failures. Calling it again does no harm. */
    public void ended(Ending ending) {
        int status = succeeded || ending.signedIn() ? 200 : ending.status();
        if (!failed && countsFailures()) {
            passes.forEach(pass -> pass.finish(status));
        }
    }

    void passed(Verdict verdict) {
        if (verdict.firstClaim() != null) {
            passes = passes.isEmpty()
                    ? List.of(verdict)
                    : Stream.concat(passes.stream(), Stream.of(verdict)).toList();
            rewriteFields();
        }
    }

    void refused() {
        refused = true;
        passes.forEach(Verdict::giveBack);
        passes = List.of();
        rewriteFields();
    }

    private void rewriteFields() {
        if (carrier != null) {
            carrier.fieldsChanged();
        }
    }
}
