package dev.weir.internal.config;

import dev.weir.FormSettings;
import dev.weir.Limit;
import dev.weir.internal.request.PathPattern;
import dev.weir.internal.text.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** A variable's underscores have become dashes here. */
    private static final Pattern ID_WITH_OPTION = Pattern.compile(
            "(.+)(?:-preset|\\.(?:preset|limits?|rate|cap|custom|window|path|key|dry-run|headers|enabled))");

    static FormsSettings read(Values values) {
        Map<String, FormSettings> byId = new HashMap<>();
        for (String key : values.text().keySet()) {
            String shortKey = key.substring(Keys.PREFIX.length());
            if (key.startsWith(Keys.FORM) && values.has(shortKey)) {
                String id = key.substring(Keys.FORM.length());
                checkId(values, id);
                byId.put(id, values.get(shortKey, "", FormSettings::parse));
            }
        }
        return new FormsSettings(
                values.unlessOff("forms.path", "/f/{formId}", FormsSettings::path),
                values.get("forms.default", "standard", FormSettings::parse),
                byId,
                values.flag("forms.disclose-policy", false),
                values.flag("forms.headers", true),
                values.flag("forms.dry-run", false),
                values.unlessOff("forms.flood-guard", "600/1m", RuleOption::smoothLimit),
                values.unlessOff("forms.across-forms", "30/1m", RuleOption::smoothLimit),
                values.unlessOff("forms.whole-form", "300/1m", RuleOption::smoothLimit),
                values.unlessOff("forms.read-guard", "600/1m", RuleOption::smoothLimit),
                values.unlessOff("forms.schema", "60/1m", RuleOption::smoothLimit),
                values.unlessOff("forms.frame", "60/1m", RuleOption::smoothLimit));
    }

    /** Any word can be a form's id, so a key that was meant as something else would silently set nothing. */
    private static void checkId(Values values, String id) {
        String key = "form." + id;
        String general = Keys.PREFIX + "forms." + id;
        Matcher withOption = ID_WITH_OPTION.matcher(id);
        if (id.equals("default") || id.matches(".*[*{}].*")) {
            throw values.wrong(key, "this key takes one form's id. For all forms, set ratelimit.forms.default");
        } else if (withOption.matches()) {
            throw values.wrong(
                    key,
                    "a form has one key and no options. Set " + Text.quote(Keys.FORM + withOption.group(1))
                            + " to standard, relaxed, strict or custom 10/1h");
        } else if (Keys.FIXED.contains(general) && !values.get(key, "", Keys::isFormSetting)) {
            throw values.wrong(key, "this key takes one form's id. The key for all forms is " + general);
        }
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
