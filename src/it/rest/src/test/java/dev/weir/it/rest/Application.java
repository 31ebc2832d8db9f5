package dev.weir.it.rest;

import dev.weir.kit.AdapterContract;
import dev.weir.kit.Call;
import dev.weir.kit.Child;
import dev.weir.kit.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An application in a child JVM. */
record Application(Child child, int port) implements AutoCloseable {
    /** The contract's rules, and those that the other tests need. */
    static final String SETTINGS = AdapterContract.SETTINGS + AdapterContract.PATHS + """
            ratelimit.rule.door.path = /shop/door
            ratelimit.rule.door.limit = 1/1h
            ratelimit.rule.account.path = /shop/account
            ratelimit.rule.account.limit = 2/1h
            ratelimit.rule.account.key = principal
            ratelimit.rule.nothing.path = /nothing/*
            ratelimit.rule.nothing.limit = 2/1h
            ratelimit.rule.variety.path = /variety/*
            ratelimit.rule.variety.limit = 1000/1m
            ratelimit.rule.variety.concurrent = 100
            ratelimit.rule.variety.count = failures
            ratelimit.rule.variety-bytes.path = /variety/*
            ratelimit.rule.variety-bytes.limit = 1000000/1m
            ratelimit.rule.variety-bytes.cost = content-bytes
            """;

    /** The settings of a member on that port, in a cluster with those on the others. */
    static String cluster(int own, int... others) {
        StringBuilder members = new StringBuilder("127.0.0.1:" + own);
        for (int other : others) {
            members.append(", 127.0.0.1:").append(other);
        }
        return "ratelimit.cluster.members = " + members + "\nratelimit.cluster.port = " + own
                + "\nratelimit.store.timeout = 30s\n";
    }

    /** Does not wait until it serves. */
    static Application launch(Launcher launcher, String settings) {
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "run")), "")
                    .toAbsolutePath();
            int port = Ports.free();
            ProcessBuilder command = launcher.command(folder, port, settings).directory(folder.toFile());
            return new Application(Child.start(command, folder.resolve("log")), port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Application start(Launcher launcher, String settings) {
        Application application = launch(launcher, settings);
        application.child.await("it served", application::serves);
        return application;
    }

    Call root() {
        return Call.to(port);
    }

    Call newVisitor() {
        return root().newVisitor();
    }

    @Override
    public void close() {
        child.close();
    }

    private boolean serves() {
        try {
            return root().get("/controls/jobs/none").status() != 503;
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }
}
