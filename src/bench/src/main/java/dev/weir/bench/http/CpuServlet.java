package dev.weir.bench.http;

import com.sun.management.ThreadMXBean;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Tells the processor nanoseconds of this JVM's threads, plus its collector's pauses. The process's own clock ticks too
 * coarsely for a short turn, and would charge the compiler's work to whichever side is running.
 */
final class CpuServlet extends HttpServlet {
    static final String PATH = "/cpu";
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long running = Arrays.stream(threads.getThreadCpuTime(threads.getAllThreadIds()))
                .sum();
        long pausedMillis = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
        response.getWriter().print(running + TimeUnit.MILLISECONDS.toNanos(pausedMillis));
    }
}
