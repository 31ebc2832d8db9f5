package dev.weir.internal.spring;

import dev.weir.Health;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Actuator's indicator {@code weir}, whose types have the same names in other packages in Boot 3 and 4. It is always
 * up: an outage of the cluster or the database strikes all nodes at once, and each goes on deciding.
 */
@AutoConfiguration(after = WeirAutoConfiguration.class)
@ConditionalOnBean(BootLimiter.class)
public final class WeirHealthAutoConfiguration {
    private WeirHealthAutoConfiguration() {}

    private static Map<String, Object> details(BootLimiter limiter) {
        Health health = limiter.deferred().health();
        return new TreeMap<>(Map.of(
                "degraded", health.degraded(),
                "members", health.members(),
                "peersMissing", health.peersMissing(),
                "databaseDown", health.databaseDown(),
                "rulesDiffer", health.rulesDiffer()));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
    static final class Boot3 {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("weir")
        org.springframework.boot.actuate.health.HealthIndicator weirHealthIndicator(BootLimiter limiter) {
            return () -> org.springframework.boot.actuate.health.Health.up()
                    .withDetails(details(limiter))
                    .build();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static final class Boot4 {
        @Bean
        @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator("weir")
        org.springframework.boot.health.contributor.HealthIndicator weirHealthIndicator(BootLimiter limiter) {
            return () -> org.springframework.boot.health.contributor.Health.up()
                    .withDetails(details(limiter))
                    .build();
        }
    }
}
