package dev.weir.internal.config;

import dev.weir.FormSettings;
import dev.weir.Limit;
import dev.weir.internal.request.PathPattern;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The forms' path and limits; null where one is turned off. */
public record FormsSettings(
        @Nullable PathPattern path,
        FormSettings byDefault,
        Map<String, FormSettings> byId,
        boolean disclosePolicy,
        boolean headers,
        boolean dryRun,
        @Nullable Limit floodGuard,
        @Nullable Limit acrossForms,
        @Nullable Limit wholeForm,
        @Nullable Limit readGuard,
        @Nullable Limit schema,
        @Nullable Limit frame) {

    /** The path parameter that holds the form's id. */
    public static final String ID = "formId";

    static FormsSettings read(Values values) {
        Map<String, FormSettings> byId = new HashMap<>();
        for (String key : values.text().keySet()) {
            String shortKey = key.substring(Keys.PREFIX.length());
            if (key.startsWith(Keys.FORM) && values.has(shortKey)) {
                byId.put(key.substring(Keys.FORM.length()), values.get(shortKey, "", FormSettings::parse));
            }
        }
        return new FormsSettings(
                values.unlessOff("forms.path", "/f/{formId}", FormsSettings::path),
                values.get("forms.default", "standard", FormSettings::parse),
                byId,
                values.flag("forms.disclose-policy", false),
                values.flag("forms.headers", true),
                values.flag("forms.dry-run", false),
                values.unlessOff("forms.flood-guard", "600/1m", RuleSettings::smooth),
                values.unlessOff("forms.across-forms", "30/1m", RuleSettings::smooth),
                values.unlessOff("forms.whole-form", "300/1m", RuleSettings::smooth),
                values.unlessOff("forms.read-guard", "600/1m", RuleSettings::smooth),
                values.unlessOff("forms.schema", "60/1m", RuleSettings::smooth),
                values.unlessOff("forms.frame", "60/1m", RuleSettings::smooth));
    }

    private static PathPattern path(String text) {
        PathPattern path = PathPattern.parse(text);
        if (!path.has(ID) || path.isOpenEnded() || text.contains(",")) {
            throw new IllegalArgumentException(
                    "expected off, or one path that has {formId} and does not end in *, such as /f/{formId}");
        }
        return path;
    }
}
