package dev.weir.spi;

import static java.util.Objects.requireNonNull;

import dev.weir.FormSettings;

/**
 * A form that exists.
 *
 * @param id the same for all of the form's aliases, and unique across tenants: it names the form's buckets
 * @param settings its limits
 */
public record Form(String id, FormSettings settings) {
    /** Rejects nulls. */
    public Form {
        requireNonNull(id, "id");
        requireNonNull(settings, "settings");
    }
}
