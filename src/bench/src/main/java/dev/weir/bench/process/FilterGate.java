package dev.weir.bench.process;

import dev.weir.bench.measure.Gate;
import dev.weir.bench.measure.Traffic;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;

/** Calls a filter as a server would, with a new request and response each time and an app that does nothing. */
final class FilterGate implements Gate {
    private final Filter filter;
    private final Traffic traffic;
    private final List<String> names;
    private final List<IntFunction<String>> values;

    FilterGate(Filter filter, Traffic traffic) {
        this.filter = filter;
        this.traffic = traffic;
        names = List.copyOf(traffic.headers().keySet());
        values = names.stream().map(traffic.headers()::get).toList();
    }

    @Override
    public boolean admits(int client) {
        String[] sent = new String[values.size()];
        Arrays.setAll(sent, i -> values.get(i).apply(client));
        var request = new MemoryRequest(traffic, names, sent);
        var response = new MemoryResponse();
        try {
            filter.doFilter(request, response, (in, out) -> {});
        } catch (IOException | ServletException e) {
            throw new IllegalStateException(e);
        }
        return response.getStatus() == 200;
    }

    /** Lets a servlet context that serves nothing initialize the filter. */
    static Filter initialized(Filter filter) {
        ServletContextHandler context = new ServletContextHandler();
        context.addFilter(filter, "/*", EnumSet.of(DispatcherType.REQUEST));
        context.setServer(new Server());
        LifeCycle.start(context);
        return filter;
    }

    /** What a request or response falls back on: a method that it lacks fails the run by name. */
    static <T> T unsupported(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    throw new UnsupportedOperationException("The benchmark's in-memory exchange lacks " + method);
                }));
    }
}
