package dev.weir.internal.adapter;

/** Where an adapter stands in relation to authentication, which settles the rules that it applies. */
public enum Stage {
    /** Nothing of Weir's comes later, so every rule applies. */
    ONLY,
    /** The rules that do not read the principal, so that failed logins count. */
    BEFORE_AUTHENTICATION,
    /** The rules that the stage before has left. */
    AFTER_AUTHENTICATION
}
