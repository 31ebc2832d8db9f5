package dev.weir.bench.report;

import dev.weir.bench.measure.Metric;
import dev.weir.bench.measure.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Figures as text, to three digits. */
final class Numbers {
    private Numbers() {}

    static String plain(double value) {
        return new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(BigDecimal.valueOf(value).round(new MathContext(3)));
    }

    static String nanos(double nanos) {
        if (Math.abs(nanos) < 1e3) {
            return Math.round(nanos) + " ns";
        }
        return Math.abs(nanos) < 1e6 ? plain(nanos / 1e3) + " µs" : plain(nanos / 1e6) + " ms";
    }

    static String figure(Metric metric, double value) {
        return switch (metric) {
            case RATE, CEILING -> value < 1e6 ? plain(value) + "/s" : plain(value / 1e6) + "M/s";
            case TIME, MEAN_LATENCY, ADDED_CPU -> nanos(value);
            case REQUESTS -> plain(value);
            case BYTES -> plain(value) + " B";
            case MILLIS -> plain(value) + " ms";
        };
    }

    /** A value on the row's own scale: a ratio, or a figure where the row has one side. */
    static String value(Result result, double value) {
        return result.others().isEmpty() ? figure(result.metric(), value) : plain(value) + "×";
    }

    static String target(Result result) {
        Double target = result.target();
        return target == null ? "" : (result.metric().moreIsBetter() ? "≥ " : "≤ ") + value(result, target);
    }
}
