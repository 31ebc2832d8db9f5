package dev.weir.internal.engine;

import dev.weir.internal.decide.Verdict;
import dev.weir.internal.request.Request;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request's dealings with the limiter. The filter, the annotation and code share it, so that a bucket is charged
 * once and a later refusal gives back the earlier charges.
 */
public final class Visit {
    /** The request attribute, or JAX-RS property, that holds it. */
    public static final String ATTRIBUTE = Visit.class.getName();

    /** Replaced and never changed, since an asynchronous request moves between threads. */
    private volatile List<Verdict> passes = List.of();

    private volatile boolean failed;
    private boolean refused;
    private @Nullable Runnable fieldWriter;
    private @Nullable Exchange exchange;

    /** What the servlet filter saw. Jakarta REST can tell the same only through proxies that cost microseconds. */
    public record Exchange(Request request, Function<String, Collection<String>> responseHeaders) {}

    public void cameThrough(Exchange seen) {
        exchange = seen;
    }

    /** Null unless the request came through the filter of an application that has annotations. */
    public @Nullable Exchange exchange() {
        return exchange;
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

    /** The filter keeps the response's quota fields up to date from here on; no other adapter needs to write them. */
    public void writeFieldsWith(Runnable writer) {
        fieldWriter = writer;
    }

    public boolean hasFieldWriter() {
        return fieldWriter != null;
    }

    public void markFailed() {
        failed = true;
    }

    /** Whether {@link #finish} has anything to do. */
    public boolean awaitsStatus() {
        for (Verdict pass : passes) {
            if (pass.countsFailures()) {
                return true;
            }
        }
        return false;
    }

    /** Settles the rules that count only failures. Calling it again does no harm. */
    public void finish(int status) {
        if (!failed && awaitsStatus()) {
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
        if (fieldWriter != null) {
            fieldWriter.run();
        }
    }
}
