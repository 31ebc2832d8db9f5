package dev.weir.jaxrs.internal.spring;

import dev.weir.internal.adapter.Classes;
import dev.weir.internal.spring.BootLimiter;
import dev.weir.jaxrs.internal.annotation.AnnotatedClass;
import dev.weir.jaxrs.internal.server.ResourceLimits;
import dev.weir.jaxrs.internal.server.Resources;
import jakarta.servlet.Servlet;
import jakarta.ws.rs.core.Application;
import java.lang.reflect.AnnotatedElement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Looks at every annotation on a bean before the server takes requests. Boot's Jersey starts only at the first. */
final class BeanCheck implements SmartInitializingSingleton {
    private final ConfigurableListableBeanFactory factory;
    private final BootLimiter limiter;
    private final Web web;
    private final boolean hasRest = Classes.exists("jakarta.ws.rs.Path");
    private final boolean hasServlets = Classes.exists("jakarta.servlet.Servlet");

    BeanCheck(ConfigurableListableBeanFactory factory, BootLimiter limiter, Web web) {
        this.factory = factory;
        this.limiter = limiter;
        this.web = web;
    }

    /** The class that the user wrote, behind any proxy. */
    static @Nullable Class<?> classOf(ConfigurableListableBeanFactory factory, String bean) {
        Object made = factory.getSingleton(bean);
        Class<?> type = made != null && AopUtils.isAopProxy(made)
                ? AopProxyUtils.ultimateTargetClass(made)
                : AutoProxyUtils.determineTargetClass(factory, bean);
        return type == null ? null : ClassUtils.getUserClass(type);
    }

    @Override
    public void afterSingletonsInstantiated() {
        Set<Class<?>> types = new LinkedHashSet<>();
        for (String bean : factory.getBeanNamesForType(Object.class, true, false)) {
            Class<?> type = classOf(factory, bean);
            if (type != null && !type.getName().startsWith("org.springframework.")) {
                types.add(type);
            }
        }
        if (hasRest) {
            // A lambda would put the absent type into a signature, which Spring reflects on.
            for (Application application : factory.getBeanProvider(Application.class)) {
                types.addAll(application.getClasses());
            }
        }
        types.forEach(this::check);
    }

    private void check(Class<?> type) {
        List<AnnotatedElement> places = AnnotatedClass.annotatedPlaces(type);
        if (places.isEmpty() || (hasServlets && Servlet.class.isAssignableFrom(type))) {
            return;
        }
        if (hasRest && ResourceLimits.isResource(type) && !web.equals(Web.FLUX)) {
            new Resources(limiter::gate).check(type);
        } else {
            web.check(type, places.get(0));
        }
    }
}
