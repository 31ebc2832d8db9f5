package dev.weir.jaxrs.internal.spring;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Decides once the handler is known, and before its arguments are read. */
final class LimitInterceptor implements HandlerInterceptor {
    private final HandlerLimits limits;

    LimitInterceptor(HandlerLimits limits) {
        this.limits = limits;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        return !(handler instanceof HandlerMethod method) || limits.admit(method, request, request, response);
    }
}
