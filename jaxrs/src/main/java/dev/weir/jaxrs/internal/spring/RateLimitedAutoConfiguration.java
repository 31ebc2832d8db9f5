package dev.weir.jaxrs.internal.spring;

import dev.weir.internal.spring.BootLimiter;
import dev.weir.jaxrs.internal.servlets.ServletAnnotations;
import jakarta.servlet.Filter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Enforces the annotation where a request is handled, and stops the start where none is. */
@AutoConfiguration
public final class RateLimitedAutoConfiguration {
    RateLimitedAutoConfiguration() {}

    @Bean
    BeanCheck weirBeanCheck(ConfigurableListableBeanFactory factory, BootLimiter limiter, ObjectProvider<Web> web) {
        return new BeanCheck(factory, limiter, web.getIfAvailable(() -> Web.NONE));
    }

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    Web weirWebFlux() {
        return Web.FLUX;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static final class Servlets {
        @Bean
        ServletContextInitializer weirServletAnnotations() {
            return ServletAnnotations::register;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(name = "org.springframework.web.servlet.DispatcherServlet")
    static final class Mvc {
        @Bean
        HandlerLimits weirHandlerLimits(ConfigurableListableBeanFactory factory, BootLimiter limiter) {
            return new HandlerLimits(factory, limiter);
        }

        /** Every handler mapping finds such a bean, however Spring MVC is configured, and runs it first. */
        @Bean
        MappedInterceptor weirInterceptor(HandlerLimits limits) {
            return new MappedInterceptor(null, new LimitInterceptor(limits));
        }

        /** As a bare bean it comes last, behind the application's own filters. */
        @Bean
        Filter weirUploadFilter(ConfigurableListableBeanFactory factory, HandlerLimits limits) {
            return new UploadFilter(factory, limits);
        }
    }
}
