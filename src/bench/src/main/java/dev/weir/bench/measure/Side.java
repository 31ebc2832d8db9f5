package dev.weir.bench.measure;

/**
 * One limiter under one load. Rows that share a side share its samples.
 *
 * @param admits the share of requests that the load is built to have admitted; any other share fails the run
 * @param work what the suite needs to run this side
 */
public record Side<W>(String label, double admits, W work) {

    public static <W> Side<W> admitting(String label, W work) {
        return new Side<>(label, 1, work);
    }

    public static <W> Side<W> refusing(String label, W work) {
        return new Side<>(label, 0, work);
    }
}
