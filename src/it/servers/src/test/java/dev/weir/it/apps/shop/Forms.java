package dev.weir.it.apps.shop;

import dev.weir.Preset;
import dev.weir.RateLimiter;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import dev.weir.spi.FormProvider;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;

/** A provider that only CDI knows of. Like a real one, it holds the limiter to announce changes. */
@ApplicationScoped
public class Forms implements FormProvider {
    @Inject
    RateLimiter limiter;

    @Override
    public Optional<Form> find(FormLookup lookup) {
        return lookup.formId().startsWith("contact")
                ? Optional.of(new Form("contact", Preset.STRICT))
                : Optional.empty();
    }
}
