package dev.weir.internal.reply;

/** A response header. */
public record Header(String name, String value) {}
