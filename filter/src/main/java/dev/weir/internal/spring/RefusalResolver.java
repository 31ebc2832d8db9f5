package dev.weir.internal.spring;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Causes;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.method.ControllerAdviceBean;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.annotation.ExceptionHandlerMethodResolver;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/**
 * Answers a thrown refusal before an {@code @ExceptionHandler} for all exceptions can. One that names {@link
 * RateLimitException} keeps its say.
 */
final class RefusalResolver implements HandlerExceptionResolver, Ordered {
    private final BootLimiter limiter;
    private final Supplier<List<ControllerAdviceBean>> advice;
    private final Map<Class<?>, Boolean> handlesRefusals = new ConcurrentHashMap<>();

    RefusalResolver(BootLimiter limiter, ApplicationContext context) {
        this.limiter = limiter;
        this.advice = SingletonSupplier.of(() -> ControllerAdviceBean.findAnnotatedBeans(context));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception thrown) {
        Decision refusal = Causes.refusalIn(thrown);
        if (refusal == null
                || response.isCommitted()
                || isHandledByTheApplication(handler instanceof HandlerMethod method ? method.getBeanType() : null)) {
            return null;
        }
        try {
            new ServletGate(limiter.gate()).refuse(refusal, request, response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ModelAndView();
    }

    private boolean isHandledByTheApplication(@Nullable Class<?> controller) {
        return handlesRefusals(controller)
                || advice.get().stream()
                        .anyMatch(
                                bean -> bean.isApplicableToBeanType(controller) && handlesRefusals(bean.getBeanType()));
    }

    private boolean handlesRefusals(@Nullable Class<?> type) {
        return type != null && handlesRefusals.computeIfAbsent(type, RefusalResolver::namesTheRefusal);
    }

    private static boolean namesTheRefusal(Class<?> type) {
        ExceptionHandlerMethodResolver handlers = new ExceptionHandlerMethodResolver(type);
        return !Objects.equals(
                handlers.resolveMethodByExceptionType(RateLimitException.class),
                handlers.resolveMethodByExceptionType(RuntimeException.class));
    }
}
