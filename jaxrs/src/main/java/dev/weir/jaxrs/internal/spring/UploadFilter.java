package dev.weir.jaxrs.internal.spring;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/** Decides a multipart request early: the dispatcher stores all of its parts before it looks for the handler. */
final class UploadFilter implements Filter {
    private final HandlerLimits limits;
    private final Supplier<List<String>> dispatchers;
    private final Supplier<List<HandlerMapping>> mappings;

    UploadFilter(ListableBeanFactory factory, HandlerLimits limits) {
        this.limits = limits;
        this.dispatchers = SingletonSupplier.of(() -> List.of(factory.getBeanNamesForType(DispatcherServlet.class)));
        this.mappings = SingletonSupplier.of(() ->
                factory.getBeanProvider(HandlerMapping.class).orderedStream().toList());
    }

    @Override
    public void doFilter(ServletRequest plainRequest, ServletResponse plainResponse, FilterChain chain)
            throws IOException, ServletException {
        if (StringUtils.startsWithIgnoreCase(plainRequest.getContentType(), "multipart/")
                && limits.mayApply()
                && plainRequest instanceof HttpServletRequest request
                && plainResponse instanceof HttpServletResponse response
                && dispatchers.get().contains(request.getHttpServletMapping().getServletName())) {
            HttpServletRequest trial = new Trial(request);
            if (handlerOf(trial) instanceof HandlerMethod handler && !limits.admit(handler, trial, request, response)) {
                return;
            }
        }
        chain.doFilter(plainRequest, plainResponse);
    }

    private @Nullable Object handlerOf(HttpServletRequest trial) {
        try {
            ServletRequestPathUtils.parseAndCache(trial);
            for (HandlerMapping mapping : mappings.get()) {
                HandlerExecutionChain found = mapping.getHandler(trial);
                if (found != null) {
                    return found.getHandler();
                }
            }
            return null;
        } catch (Exception noHandler) {
            // The dispatcher meets the same fault, and answers it in the application's way.
            return null;
        }
    }

    /** Keeps the attributes that a mapping sets from the real request. */
    private static final class Trial extends HttpServletRequestWrapper {
        private final Map<String, @Nullable Object> attributes = new HashMap<>();

        Trial(HttpServletRequest request) {
            super(request);
        }

        @Override
        public @Nullable Object getAttribute(String name) {
            return attributes.containsKey(name) ? attributes.get(name) : super.getAttribute(name);
        }

        @Override
        public void setAttribute(String name, @Nullable Object value) {
            attributes.put(name, value);
        }

        @Override
        public void removeAttribute(String name) {
            attributes.put(name, null);
        }
    }
}
