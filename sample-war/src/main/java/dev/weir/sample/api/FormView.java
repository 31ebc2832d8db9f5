package dev.weir.sample.api;

import dev.weir.sample.SampleForm;
import java.util.List;

/** A form as the pages get it. */
public record FormView(String id, String title, String field, String example, String settings, List<Rate> limits) {
    /** One of a visitor's limits. */
    public record Rate(long quota, long seconds) {}

    static FormView of(SampleForm form) {
        List<Rate> limits = form.settings().limits().stream()
                .map(limit -> new Rate(limit.quota(), limit.window().toSeconds()))
                .toList();
        return new FormView(
                form.id(),
                form.title(),
                form.field(),
                form.example(),
                form.settings().toString(),
                limits);
    }
}
