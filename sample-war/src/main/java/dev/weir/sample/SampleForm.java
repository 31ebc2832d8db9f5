package dev.weir.sample;

import dev.weir.FormSettings;

/** A form with one text field. */
public record SampleForm(String id, String title, String field, String example, FormSettings settings) {
    SampleForm with(FormSettings changed) {
        return new SampleForm(id, title, field, example, changed);
    }
}
