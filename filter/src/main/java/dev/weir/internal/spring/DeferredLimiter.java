package dev.weir.internal.spring;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Gate;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;

/** The limiter as a bean, which can be injected before the limiter starts. */
final class DeferredLimiter implements InvocationHandler {
    private final Supplier<RateLimiter> limiter;

    private DeferredLimiter(Supplier<RateLimiter> limiter) {
        this.limiter = limiter;
    }

    static RateLimiter of(Supplier<RateLimiter> limiter) {
        return (RateLimiter) Proxy.newProxyInstance(
                RateLimiter.class.getClassLoader(),
                new Class<?>[] {RateLimiter.class, Gate.Keeper.class},
                new DeferredLimiter(limiter));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "The application's rate limiter";
            default -> AopUtils.invokeJoinpointUsingReflection(limiter.get(), method, arguments);
        };
    }
}
