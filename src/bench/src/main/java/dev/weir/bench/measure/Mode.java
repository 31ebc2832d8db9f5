package dev.weir.bench.measure;

import java.util.List;

/** How thorough a run is. */
public enum Mode {
    FULL,
    QUICK,
    SMOKE;

    /** A number of clients or requests, cut down in a smoke run. */
    public int size(int full) {
        return this == SMOKE ? Math.max(1, full / 50) : full;
    }

    Schedule shorten(Schedule full) {
        return switch (this) {
            case FULL -> full;
            case QUICK -> new Schedule(full.warmUpMillis() / 3, (full.rounds() + 2) / 3, full.turnMillis());
            case SMOKE -> new Schedule(0, 1, Math.min(full.turnMillis(), 30));
        };
    }

    List<String> jvmOptions(String heap) {
        return this == SMOKE
                ? List.of("-Xmx" + heap, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                : List.of("-Xmx" + heap, "-Xms" + heap, "-XX:+AlwaysPreTouch");
    }
}
