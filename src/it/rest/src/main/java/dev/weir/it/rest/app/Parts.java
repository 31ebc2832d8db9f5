package dev.weir.it.rest.app;

import java.util.List;

/** For the hosts that do not scan. */
public final class Parts {
    public static final List<Class<?>> ALL = List.of(
            Quotes.class,
            ByPath.class,
            ByAnnotation.class,
            Tokens.class,
            Logins.class,
            Logins.AlwaysOk.class,
            Reports.class,
            Controls.class,
            Shop.class,
            Variety.class);

    private Parts() {}
}
