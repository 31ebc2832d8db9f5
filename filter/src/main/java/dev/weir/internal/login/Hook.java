package dev.weir.internal.login;

/** One server's way to show requests to a {@link Doorman} before it authenticates them. */
interface Hook {
    /** For a server that Weir does not know. */
    Hook NONE = () -> false;

    /** Whether the application has a {@code <login-config>}, or its like. Known once it has started. */
    boolean hasLogin();

    /** Starts the filter of that name, on a server that would wait for the first request. */
    default void startFilter(String name) {}

    /** Takes the hook out, on a server that keeps its place for the application's next start. */
    default void remove() {}
}
