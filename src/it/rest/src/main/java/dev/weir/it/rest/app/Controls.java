package dev.weir.it.rest.app;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What a test needs to steer and to watch the application. */
@Path("controls")
@Produces("text/plain")
public class Controls {
    private static final Map<String, CompletableFuture<String>> JOBS = new ConcurrentHashMap<>();

    /** Returns what completes when the test ends the job. */
    public static CompletableFuture<String> begin(String job) {
        return JOBS.computeIfAbsent(
                job, name -> new CompletableFuture<String>().completeOnTimeout("late", 5, TimeUnit.MINUTES));
    }

    @GET
    @Path("jobs/{job}")
    public String hasBegun(@PathParam("job") String job) {
        return String.valueOf(JOBS.containsKey(job));
    }

    @POST
    @Path("jobs/{job}")
    public void end(@PathParam("job") String job) {
        begin(job).complete("done");
    }

    /** Returns how many limiters run, and prints how many are left once the application has had time to stop. */
    @POST
    @Path("watch-stop")
    public String watchStop() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (int look = 0; look < 600 && limiters() > 0; look++) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
            System.out.println("Limiters left: " + limiters());
        }));
        return String.valueOf(limiters());
    }

    private static long limiters() {
        return ManagementFactory.getPlatformMBeanServer().queryNames(null, null).stream()
                .filter(name -> name.getDomain().equals("dev.weir"))
                .count();
    }
}
