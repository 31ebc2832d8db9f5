package dev.weir.internal.adapter;

import dev.weir.Decision;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request's dealings with the limiter. All adapters share it, so that a bucket is charged once and a later refusal
 * gives back the earlier charges. It may move between threads.
 */
public interface Visit {
    /** The request attribute, or Jakarta REST property, that holds it. */
    String ATTRIBUTE = Visit.class.getName();

    /**
     * Applies whatever is configured for the request's path, all together.
     *
     * @param pathReadings the segments below the context path, in each way in which the request might be routed
     * @return the refusal, or null if the request may go on
     */
    @Nullable
    Decision decide(Request request, List<List<String>> pathReadings, Stage stage);

    /** Applies the targets together. Returns the refusal, or null if the request may go on. */
    @Nullable
    Decision decide(Request request, List<Target> targets, Map<String, String> pathParameters);

    /** Gives back what the request was charged, and renders the refusal. Its headers replace those of their name. */
    Reply refuse(Decision refusal, Request request, ResponseHeaders existing);

    /** Whether anything has been charged and still stands. */
    boolean isCounted();

    boolean isRefused();

    /**
     * What to set on the response to a counted request: the quota fields, unless the status is a 3xx, and the exposed
     * headers. Each is merged with the application's own lines, and replaces them.
     */
    List<Header> fields(int status, ResponseHeaders existing);

    void markFailed();

    void markSucceeded();

    /** Notes the real cost, which replaces the estimate when the request ends. Only after {@link #close} does it wait. */
    void settle(long units);

    /** Whether the adapter has to report the body through {@link #bodyRead}. */
    boolean measuresBody();

    /**
     * Counts that many more bytes of the body.
     *
     * @throws dev.weir.RateLimitException if the body has outgrown the client's allowance
     */
    void bodyRead(long bytes);

    /** Whether {@link #ended} needs to know who is signed in. */
    boolean countsFailures();

    /** Whether {@link #ended} or {@link #close} has anything to do. */
    boolean awaitsEnd();

    /** Settles the rules that count failures, as soon as the outcome is known. Only the first call counts. */
    void ended(Ending ending);

    /**
     * Says that the response is complete, failed or abandoned: frees the request's places and charges its measured body.
     * Without {@link #ended} before it, the request counts as a failure. Only the first call counts.
     */
    void close();

    void carriedBy(Carrier carrier);

    @Nullable
    Carrier carrier();
}
