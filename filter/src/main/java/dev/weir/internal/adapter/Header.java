package dev.weir.internal.adapter;

/** A response header. */
public record Header(String name, String value) {}
