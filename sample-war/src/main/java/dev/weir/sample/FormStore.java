package dev.weir.sample;

import dev.weir.FormSettings;
import dev.weir.Preset;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import dev.weir.spi.FormProvider;
import java.util.List;
import java.util.Optional;

/** The forms, with what their owner has saved. Weir finds this class through {@code META-INF/services}. */
public final class FormStore implements FormProvider {
    private static final List<SampleForm> FORMS = List.of(
            new SampleForm("contact", "Contact", "Message", "Do you ship to Lisbon?", Preset.STANDARD),
            new SampleForm("feedback", "Feedback", "Comment", "The new search is quick.", Preset.RELAXED),
            new SampleForm("signup", "Sign-up", "Email", "you@example.com", Preset.STRICT),
            new SampleForm("raffle", "Raffle", "Lucky number", "42", FormSettings.parse("custom 1/1d cap 1000/1m")));

    private final DataDirectory saved = new DataDirectory("forms");

    @Override
    public Optional<Form> find(FormLookup lookup) {
        return byId(lookup.formId()).map(form -> new Form(form.id(), form.settings()));
    }

    /** Ignores letter case. The form's own id is what Weir gets, so all spellings share their buckets. */
    public Optional<SampleForm> byId(String id) {
        return FORMS.stream()
                .filter(form -> form.id().equalsIgnoreCase(id))
                .findFirst()
                .map(this::asSaved);
    }

    /** In the order of the front page. */
    public List<SampleForm> all() {
        return FORMS.stream().map(this::asSaved).toList();
    }

    /** Stores the settings as text, and returns the changed form. */
    public SampleForm save(SampleForm form, FormSettings settings) {
        saved.write(form.id(), settings.toString());
        return form.with(settings);
    }

    private SampleForm asSaved(SampleForm form) {
        return saved.read(form.id()).map(FormSettings::parse).map(form::with).orElse(form);
    }
}
