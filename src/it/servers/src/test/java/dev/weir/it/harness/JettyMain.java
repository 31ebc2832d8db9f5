package dev.weir.it.harness;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserIdentity;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Session;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.security.Password;

/** Serves the WARs in a directory on embedded Jetty. Takes the port and the directory. */
public final class JettyMain {
    static final String WRONG_PASSWORD = "Checked a wrong password";

    private final ContextHandlerCollection contexts = new ContextHandlerCollection();
    private final Map<Path, WebAppContext> apps = new HashMap<>();

    private JettyMain() {}

    public static void main(String[] args) throws Exception {
        JettyMain main = new JettyMain();
        var jetty = new org.eclipse.jetty.server.Server(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
        jetty.setHandler(main.contexts);
        jetty.addBean(new Realm());
        jetty.start();
        main.watch(Path.of(args[1]));
    }

    /** Has the one user, and tells of each wrong password. */
    private static final class Realm extends HashLoginService {
        Realm() {
            super("file");
            UserStore users = new UserStore();
            users.addUser(Server.USER, new Password(Server.PASSWORD), new String[] {"member"});
            setUserStore(users);
        }

        @Override
        public UserIdentity login(String name, Object password, Request request, Function<Boolean, Session> session) {
            UserIdentity user = super.login(name, password, request, session);
            if (user == null) {
                System.out.println(WRONG_PASSWORD);
            }
            return user;
        }
    }

    private void watch(Path directory) throws Exception {
        try (WatchService watcher = directory.getFileSystem().newWatchService()) {
            WatchKey key = directory.register(watcher, ENTRY_CREATE, ENTRY_DELETE);
            System.out.println("Watching for WARs");
            do {
                for (WatchEvent<?> event : watcher.take().pollEvents()) {
                    Path war = directory.resolve((Path) event.context());
                    if (event.kind().equals(ENTRY_CREATE)) {
                        add(war);
                    } else {
                        remove(war);
                    }
                }
            } while (key.reset());
        }
    }

    private void add(Path war) throws Exception {
        WebAppContext app = new WebAppContext(
                war.toString(), "/" + war.getFileName().toString().replace(".war", ""));
        apps.put(war, app);
        contexts.addHandler(app);
        app.start();
        contexts.mapContexts();
        System.out.println("Added " + war.getFileName());
    }

    private void remove(Path war) throws Exception {
        WebAppContext app = apps.remove(war);
        app.stop();
        contexts.removeHandler(app);
        app.destroy();
        System.out.println("Removed " + war.getFileName());
    }
}
