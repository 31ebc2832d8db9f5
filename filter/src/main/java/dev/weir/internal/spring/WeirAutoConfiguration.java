package dev.weir.internal.spring;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Configured;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** The limiter, in an application of any kind. */
@AutoConfiguration
public final class WeirAutoConfiguration {
    WeirAutoConfiguration() {}

    @Bean(BootLimiter.BEAN)
    BootLimiter bootLimiter(ConfigurableApplicationContext context, ObjectProvider<ServletLink> servlets) {
        return new BootLimiter(context, servlets.getIfAvailable());
    }

    @Bean(name = BootLimiter.INJECTABLE_BEAN, destroyMethod = "")
    @ConditionalOnMissingBean
    RateLimiter rateLimiter(BootLimiter limiter) {
        return limiter.deferred();
    }

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    SmartInitializingSingleton weirWebFluxCheck(BootLimiter limiter) {
        return () -> checkNeedsNoFilter(Configured.keys(limiter.host()));
    }

    private static void checkNeedsNoFilter(Map<String, String> settings) {
        if (isOff(settings.getOrDefault("ratelimit.enabled", ""))) {
            return;
        }
        boolean hasForms = !isOff(settings.getOrDefault("ratelimit.forms.path", ""));
        List<String> keys = settings.entrySet().stream()
                .filter(setting -> !setting.getValue().isBlank() && !isOff(setting.getValue()))
                .map(Map.Entry::getKey)
                .filter(key -> key.endsWith(".path") || (hasForms && key.startsWith("ratelimit.form")))
                .sorted()
                .toList();
        if (!keys.isEmpty()) {
            throw new IllegalStateException(String.join(", ", keys)
                    + " would limit nothing, since Weir has no filter for Spring WebFlux. Run on Spring MVC; or set"
                    + " ratelimit.forms.path = off, leave the paths out, and call the injected RateLimiter from your"
                    + " own code, off the event loop.");
        }
    }

    private static boolean isOff(String text) {
        return text.strip().matches("(?i)off|false|no");
    }
}
