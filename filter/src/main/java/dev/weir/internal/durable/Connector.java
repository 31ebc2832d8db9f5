package dev.weir.internal.durable;

import dev.weir.internal.text.Text;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Where connections come from. Nothing that it says holds a URL or a password. */
public final class Connector {
    private static final String KEY = "ratelimit.store.database";
    private static final String EXPECTED = "a JNDI name such as java:comp/env/jdbc/weir, a JDBC URL such as"
            + " jdbc:postgresql://localhost/app, bean, or none";
    private static final Pattern KIND = Pattern.compile("(?i)jdbc:[a-z0-9-]+:");
    private static final Pattern NAME = Pattern.compile("(?!.*//)[^@=?;]+");
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?:password|pwd)=([^;&]+)|[:/]([^:/@]+)@");

    /** To follow the word "in". */
    public final String description;

    /** Whether connections are the application's, and so are to be handed back soon. */
    final boolean lends;

    private final Callable<Connection> opener;
    private final List<String> secrets;

    private Connector(String description, boolean lends, Callable<Connection> opener, List<String> secrets) {
        this.description = description;
        this.lends = lends;
        this.opener = opener;
        this.secrets = secrets;
    }

    public static Connector of(DataSource source) {
        return new Connector("the application's DataSource", true, source::getConnection, List.of());
    }

    /**
     * Finds the driver or the data source now, since only the deploying thread is sure to see the application's.
     *
     * @param beans the application's, with the one that it prefers first
     * @throws IllegalArgumentException if there is none
     */
    public static Connector of(String setting, Supplier<List<DataSource>> beans) {
        Matcher kind = KIND.matcher(setting);
        if (kind.lookingAt()) {
            return ofUrl(setting, kind.group());
        } else if (setting.equalsIgnoreCase("bean")) {
            return of(beans.get().stream()
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            KEY + " = bean, but the application has no DataSource bean of Spring or CDI.")));
        } else if (!NAME.matcher(setting).matches()) {
            throw new IllegalArgumentException(KEY
                    + " is not understood, and is not shown since it may hold a password. Expected " + EXPECTED + ".");
        }
        return ofName(setting);
    }

    Connection open() throws Exception {
        return opener.call();
    }

    /** Drivers quote the URL in some messages, so a failure is only ever logged through this. */
    String explain(Throwable failure) {
        Throwable cause = failure.getCause();
        String text = failure + (cause == null ? "" : ", caused by " + cause);
        for (String secret : secrets) {
            text = text.replace(secret, "...");
        }
        return text.replaceAll("\\s+", " ");
    }

    private static Connector ofUrl(String url, String kind) {
        // DriverManager looks for drivers once, usually before a WAR is there.
        Driver driver = Stream.concat(
                        DriverManager.drivers(),
                        ServiceLoader.load(Driver.class).stream().map(ServiceLoader.Provider::get))
                .filter(candidate -> accepts(candidate, url))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No JDBC driver accepts the " + kind + " URL in " + KEY
                        + ". Check the URL, and add the database's driver to the application."));
        List<String> secrets = new ArrayList<>(List.of(url));
        PASSWORD.matcher(url).results().forEach(found -> secrets.add(found.group(found.group(1) == null ? 2 : 1)));
        return new Connector(
                "the database at a " + kind + " URL", false, () -> driver.connect(url, new Properties()), secrets);
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }

    private static Connector ofName(String name) {
        AtomicReference<@Nullable DataSource> found = new AtomicReference<>();
        try {
            found.set(lookUp(name));
        } catch (NameNotFoundException | NoInitialContextException e) {
            throw new IllegalArgumentException(
                    KEY + " = " + Text.quote(name) + " names nothing in JNDI. Expected " + EXPECTED + ".", e);
        } catch (NamingException e) {
            // A pool that connects when it is first looked up fails so while its database is down.
        }
        Callable<Connection> opener = () -> {
            DataSource known = found.get();
            DataSource source = known != null ? known : lookUp(name);
            found.set(source);
            return source.getConnection();
        };
        return new Connector("the data source " + Text.quote(name), true, opener, List.of());
    }

    @SuppressWarnings("BanJNDI") // The name is the operator's setting, and cannot be a URL.
    private static DataSource lookUp(String name) throws NamingException {
        Object bound;
        try {
            bound = InitialContext.doLookup(name);
        } catch (NameNotFoundException e) {
            if (name.startsWith("java:")) {
                throw e;
            }
            bound = InitialContext.doLookup("java:comp/env/" + name);
        }
        if (bound instanceof DataSource source) {
            return source;
        }
        throw new IllegalArgumentException(KEY + " = " + Text.quote(name) + " names a "
                + bound.getClass().getName() + ", not a javax.sql.DataSource.");
    }
}
