package dev.weir.internal.engine;

import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Gives memory back after the traffic has gone, when no request would. */
final class Sweeper {
    private static final System.Logger LOG = System.getLogger("dev.weir");
    private static final int PAUSE_SECONDS = 15;

    private final CountDownLatch stop = new CountDownLatch(1);
    private final Thread thread;

    Sweeper(Services services) {
        thread = new Thread(() -> run(services), "weir-sweeper");
        thread.setDaemon(true);
        thread.start();
    }

    void close() {
        stop.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Services services) {
        try {
            while (!stop.await(PAUSE_SECONDS, TimeUnit.SECONDS)) {
                services.store.sweep();
                if (services.directory != null) {
                    services.directory.sweep();
                }
            }
        } catch (InterruptedException e) {
            LOG.log(Level.DEBUG, "The sweeper was interrupted and has stopped.");
        }
    }
}
