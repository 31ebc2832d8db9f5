package dev.weir.bench.measure;

import com.google.common.math.Quantiles;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;

/** The quartiles of a figure over the rounds: half of the rounds lie between {@code low} and {@code high}. */
public record Spread(double low, double median, double high) implements Serializable {

    static Spread of(DoubleStream values) {
        Map<Integer, Double> quartiles = Quantiles.quartiles().indexes(1, 2, 3).compute(values.toArray());
        return new Spread(
                Objects.requireNonNull(quartiles.get(1)),
                Objects.requireNonNull(quartiles.get(2)),
                Objects.requireNonNull(quartiles.get(3)));
    }
}
