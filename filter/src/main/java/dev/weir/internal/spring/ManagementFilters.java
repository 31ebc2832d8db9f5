package dev.weir.internal.spring;

import dev.weir.internal.servlet.ServletGate;
import jakarta.servlet.Filter;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/**
 * Applies the rules' paths on a separate {@code management.server.port}. That is a second server, which gets none of
 * the application's filters, not even a {@code RateLimitFilter} that it has registered itself.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnBean(ServletLink.class)
@Import(WeirServletAutoConfiguration.Tomcat.class)
public final class ManagementFilters {
    ManagementFilters() {}

    @Bean
    ServletContextInitializer weirManagementListener() {
        return ServletGate::listen;
    }

    @Bean
    FilterRegistrationBean<Filter> weirManagementFilter(BootLimiter limiter, ApplicationContext context) {
        return WeirServletAutoConfiguration.atTheFront(stage -> new StageFilter(stage, limiter, () -> false), context);
    }

    @Bean
    FilterRegistrationBean<Filter> weirManagementFilterAfterSecurity(BootLimiter limiter, ApplicationContext context) {
        return WeirServletAutoConfiguration.afterSecurity(
                stage -> new StageFilter(stage, limiter, () -> false), context);
    }
}
