package dev.weir;

/**
 * A rule in words, for people to read.
 *
 * @param name {@code forms}, {@code schema} and {@code frame} for the built-in ones
 * @param requests its methods and paths, such as {@code POST /login}; empty for a rule that annotations and code use
 * @param limits such as {@code 5/1m, 20/1h; ban 15m}
 * @param key what it counts by, such as {@code ip + path:tenant}
 * @param dryRun whether it only reports what it would refuse
 */
public record RuleSummary(String name, String requests, String limits, String key, boolean dryRun) {}
