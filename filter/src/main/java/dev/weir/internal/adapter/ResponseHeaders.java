package dev.weir.internal.adapter;

import java.util.Collection;
import java.util.List;

/** The headers that the application has given a response so far, without those that Weir wrote. */
@FunctionalInterface
public interface ResponseHeaders {
    ResponseHeaders NONE = name -> List.of();

    /** That header's lines, whatever the letter case of its name. */
    Collection<String> lines(String name);
}
