package dev.weir.bench.measure;

import java.util.List;

/** Rows whose sides all take turns with each other. */
public record Heat<W>(Schedule schedule, List<Row<W>> rows) {

    public List<Side<W>> sides() {
        return rows.stream().flatMap(Row::sides).distinct().toList();
    }

    public List<W> works() {
        return sides().stream().map(Side::work).toList();
    }
}
