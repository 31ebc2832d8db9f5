package dev.weir.bench.measure;

import java.io.Serializable;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one side did in one turn.
 *
 * @param figure decisions a second, bytes a client or milliseconds, as the row's {@link Metric} says
 * @param admitted the share of requests that passed, from 0 to 1
 * @param cpuNanos the processor time for a request of the servers, or of an owner's thread, where that is measured
 */
public record Sample(
        double figure,
        double admitted,
        @Nullable Latency latency,
        @Nullable Double cpuNanos) {

    public Sample(double figure, double admitted) {
        this(figure, admitted, null, null);
    }

    public record Latency(double meanNanos, double p50Nanos, double p99Nanos) implements Serializable {
        public static Latency of(Histogram nanos) {
            return new Latency(
                    nanos.getMean(), (double) nanos.getValueAtPercentile(50), (double) nanos.getValueAtPercentile(99));
        }
    }
}
