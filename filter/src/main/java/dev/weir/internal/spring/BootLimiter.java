package dev.weir.internal.spring;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Configured;
import dev.weir.internal.adapter.Gate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * A Boot application's one limiter. It starts when first needed, and at the latest once all beans exist, so that its
 * extensions may depend on any bean and on the limiter itself.
 */
public final class BootLimiter implements SmartInitializingSingleton, DisposableBean {
    static final String BEAN = "weirBootLimiter";
    static final String INJECTABLE_BEAN = "weirRateLimiter";

    private final ConfigurableApplicationContext context;
    private final ConfigurableListableBeanFactory factory;
    private final @Nullable ServletLink servlets;
    private final RateLimiter deferred = DeferredLimiter.of(this::get);
    private volatile @Nullable RateLimiter inUse;
    private @Nullable RateLimiter started;

    BootLimiter(ConfigurableApplicationContext context, @Nullable ServletLink servlets) {
        this.context = context;
        this.factory = context.getBeanFactory();
        this.servlets = servlets;
    }

    public Gate gate() {
        return Gate.of(get());
    }

    @Override
    public void afterSingletonsInstantiated() {
        get();
    }

    @Override
    public synchronized void destroy() {
        if (started != null) {
            started.close();
        }
    }

    RateLimiter deferred() {
        return deferred;
    }

    /** The application's own bean, or else the one that starts from the configuration. */
    RateLimiter ofTheContext() {
        String own = ownBean();
        if (own == null) {
            return deferred;
        }
        Object bean = factory.getBean(own);
        return (RateLimiter) Objects.requireNonNullElse(AopProxyUtils.getSingletonTarget(bean), bean);
    }

    BootHost host() {
        return new BootHost(
                factory, context.getEnvironment(), servlets != null && servlets.isLinked() ? servlets.host() : null);
    }

    /** In a web application, one that was given to the filter comes first. */
    private RateLimiter get() {
        RateLimiter limiter = inUse;
        if (limiter == null) {
            RateLimiter chosen = servlets != null && servlets.isLinked() ? servlets.limiter() : ofTheContext();
            if (chosen.equals(deferred)) {
                limiter = start();
            } else {
                IgnoredSettings.check(chosen, ownBean(), host());
                limiter = chosen;
            }
            inUse = limiter;
        }
        return limiter;
    }

    private synchronized RateLimiter start() {
        if (started == null) {
            BootHost host = host();
            if (Configured.keys(host).containsKey("ratelimit.cluster.instance-name")
                    && ClassUtils.isPresent(HazelcastRestraint.INSTANCE, host.loader())) {
                // An instance can be found by its name only once its bean has been made.
                host.beans(ClassUtils.resolveClassName(HazelcastRestraint.INSTANCE, host.loader()));
            }
            started = host.start();
        }
        return started;
    }

    /** A bean that asks for the limiter while it is made, as {@code RateLimitFilter.limiter} does, has none to give. */
    private @Nullable String ownBean() {
        List<String> names = Arrays.stream(
                        BeanFactoryUtils.beanNamesForTypeIncludingAncestors(factory, RateLimiter.class))
                .filter(name -> !(name.equals(INJECTABLE_BEAN) && factory.containsLocalBean(name)))
                .filter(name -> !factory.isCurrentlyInCreation(name))
                .toList();
        return names.stream()
                .filter(name -> names.size() == 1
                        || (factory.containsBeanDefinition(name)
                                && factory.getBeanDefinition(name).isPrimary()))
                .findFirst()
                .orElse(null);
    }
}
