package dev.weir.internal.adapter;

import java.util.Set;

/** What an annotation stands for. It follows changes to the configuration. Made by a {@link Gate}. */
public interface Target {
    /** Whether it may read the principal, and so has to wait for authentication. */
    boolean needsPrincipal();

    /** The path parameters that it reads. */
    Set<String> pathParameters();
}
