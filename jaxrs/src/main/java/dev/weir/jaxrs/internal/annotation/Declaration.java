package dev.weir.jaxrs.internal.annotation;

import dev.weir.Limit;
import dev.weir.Preset;
import dev.weir.Rule;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Target;
import dev.weir.jaxrs.RateLimited;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One annotation, with the class or method that it stands on and its position among the others there. */
record Declaration(RateLimited annotation, AnnotatedElement place, int index) {
    private static final int MAX_LABEL_LENGTH = 60;

    static List<Declaration> on(AnnotatedElement place) {
        RateLimited[] annotations = place.getDeclaredAnnotationsByType(RateLimited.class);
        return IntStream.range(0, annotations.length)
                .mapToObj(index -> new Declaration(annotations[index], place, index))
                .toList();
    }

    static String describe(AnnotatedElement place) {
        return place instanceof Method method
                ? method.getDeclaringClass().getName() + "." + method.getName()
                        + Arrays.stream(method.getParameterTypes())
                                .map(Class::getTypeName)
                                .collect(Collectors.joining(", ", "(", ")"))
                : ((Class<?>) place).getName();
    }

    Target target(Gate gate) {
        try {
            if (declaresRule()) {
                return gate.declare(rule());
            }
            if (!options().isEmpty()
                    || !annotation.name().isEmpty()
                    || (!annotation.rule().isEmpty() && !annotation.form().isEmpty())) {
                throw new IllegalArgumentException(
                        "rule and form take their settings from the configuration, so each has to stand alone.");
            }
            return annotation.form().isEmpty() ? gate.rule(annotation.rule()) : gate.form(annotation.form());
        } catch (IllegalArgumentException e) {
            IllegalArgumentException wrong = wrong(String.valueOf(e.getMessage()));
            wrong.initCause(e);
            throw wrong;
        }
    }

    IllegalArgumentException wrong(String cause) {
        return new IllegalArgumentException("@RateLimited on " + describe(place) + " is wrong: " + cause);
    }

    private boolean declaresRule() {
        return annotation.rule().isEmpty() && annotation.form().isEmpty();
    }

    private Rule rule() {
        Map<String, String> options = options();
        if (annotation.concurrent() == 0) {
            options.putIfAbsent("limit", limitsOf(Preset.STANDARD));
        }
        return new Rule(annotation.name().isEmpty() ? madeUpName() : annotation.name(), options);
    }

    /** The elements that differ from their defaults, as a rule's options. */
    private Map<String, String> options() {
        boolean hasPreset = annotation.preset() != Preset.STANDARD;
        if (hasPreset && !annotation.limit().isEmpty()) {
            throw new IllegalArgumentException("it has both a preset and a limit. Keep one.");
        }
        Map<String, String> options = new HashMap<>(Map.of(
                "limit", hasPreset ? limitsOf(annotation.preset()) : annotation.limit(),
                "key", annotation.key(),
                "cost", annotation.cost(),
                "unknown-length-cost", annotation.unknownLengthCost(),
                "ban", annotation.ban(),
                "count", annotation.countFailures() ? "failures" : "",
                "failure-statuses", annotation.failureStatuses(),
                "dry-run", annotation.dryRun() ? "true" : "",
                "headers", annotation.headers() ? "" : "false"));
        options.put("concurrent", annotation.concurrent() == 0 ? "" : String.valueOf(annotation.concurrent()));
        options.put("confirm", annotation.confirmAfter() ? "after" : "");
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** The same on every node: a label to read, and a hash that tells packages, overloads and repeats apart. */
    private String madeUpName() {
        String label = (place instanceof Method method
                        ? method.getDeclaringClass().getSimpleName() + "-" + method.getName()
                        : ((Class<?>) place).getSimpleName())
                .replaceAll("[^\\w-]", "_");
        return label.substring(0, Math.min(label.length(), MAX_LABEL_LENGTH)) + "-"
                + HexFormat.of().toHexDigits((describe(place) + index).hashCode());
    }

    private static String limitsOf(Preset preset) {
        return preset.limits().stream().map(Limit::toString).collect(Collectors.joining(", "));
    }
}
