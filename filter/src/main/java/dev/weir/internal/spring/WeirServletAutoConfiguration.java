package dev.weir.internal.spring;

import dev.weir.internal.adapter.Stage;
import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.web.filter.ForwardedHeaderFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** The filters of a servlet application: one at the front, and one behind Spring Security where that is in use. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public final class WeirServletAutoConfiguration {
    /** Behind Boot's filter that observes requests, so that refusals are in its metrics. */
    private static final int FRONT = Ordered.HIGHEST_PRECEDENCE + 2;

    private static final int BOOTS_SECURITY_ORDER = -100;

    WeirServletAutoConfiguration() {}

    @Bean
    static ServletLink weirServletLink(ApplicationContext context) {
        return new ServletLink(context);
    }

    @Bean
    ServletContextInitializer weirListener() {
        return ServletGate::listen;
    }

    @Bean
    SmartInitializingSingleton weirMount(BootLimiter limiter) {
        return () -> limiter.gate().mount(limiter.host().contextPath());
    }

    @Bean
    FilterRegistrationBean<Filter> weirArrivalFilter(ApplicationContext context) {
        FilterRegistrationBean<Filter> registration = register(new ArrivalFilter(), FRONT - 1);
        registration.setEnabled(Stream.of(
                        ResolvableType.forClass(ForwardedHeaderFilter.class),
                        ResolvableType.forClassWithGenerics(FilterRegistrationBean.class, ForwardedHeaderFilter.class))
                .anyMatch(type -> context.getBeanNamesForType(type, true, false).length > 0));
        return registration;
    }

    @Bean
    FilterRegistrationBean<Filter> weirFilter(BootLimiter limiter, ServletLink servlets, ApplicationContext context) {
        return atTheFront(stage -> new StageFilter(stage, limiter, servlets::isFilterDeclared), context);
    }

    @Bean
    FilterRegistrationBean<Filter> weirFilterAfterSecurity(
            BootLimiter limiter, ServletLink servlets, ApplicationContext context) {
        return afterSecurity(stage -> new StageFilter(stage, limiter, servlets::isFilterDeclared), context);
    }

    static FilterRegistrationBean<Filter> atTheFront(Function<Stage, Filter> filter, ApplicationContext context) {
        Stage stage = hasSecurity(context) ? Stage.BEFORE_AUTHENTICATION : Stage.ONLY;
        int order = (int) Math.max(Ordered.HIGHEST_PRECEDENCE, Math.min(FRONT, securityOrder(context) - 1));
        FilterRegistrationBean<Filter> registration = register(filter.apply(stage), order);
        registration.setDispatcherTypes(DispatcherType.REQUEST, DispatcherType.ASYNC, DispatcherType.ERROR);
        return registration;
    }

    static FilterRegistrationBean<Filter> afterSecurity(Function<Stage, Filter> filter, ApplicationContext context) {
        FilterRegistrationBean<Filter> registration = register(filter.apply(Stage.AFTER_AUTHENTICATION), (int)
                Math.min(Ordered.LOWEST_PRECEDENCE, securityOrder(context) + 1));
        registration.setEnabled(hasSecurity(context));
        return registration;
    }

    private static boolean hasSecurity(ApplicationContext context) {
        return context.containsBean("springSecurityFilterChain");
    }

    private static long securityOrder(ApplicationContext context) {
        return context.getEnvironment().getProperty("spring.security.filter.order", int.class, BOOTS_SECURITY_ORDER);
    }

    private static FilterRegistrationBean<Filter> register(Filter filter, int order) {
        FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
        registration.setOrder(order);
        registration.setDispatcherTypes(DispatcherType.REQUEST);
        return registration;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.servlet.DispatcherServlet")
    static final class Mvc {
        @Bean
        HandlerExceptionResolver weirRefusalResolver(BootLimiter limiter, ApplicationContext context) {
            return new RefusalResolver(limiter, context);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {"org.apache.catalina.valves.RemoteIpValve", "org.springframework.boot.web.server.WebServerFactory"})
    static final class Tomcat {
        private Tomcat() {}

        @Bean
        static BeanPostProcessor weirArrivalValve() {
            return new ArrivalValve.Installer();
        }
    }
}
