package dev.weir.internal.spring;

import dev.weir.internal.adapter.Configured;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Keeps Boot from taking up a Hazelcast that is there for Weir. It runs after Boot has defined its instance, and before
 * Boot decides anything by that instance or by the JCache providers.
 */
final class HazelcastRestraint implements ImportBeanDefinitionRegistrar {
    static final String INSTANCE = "com.hazelcast.core.HazelcastInstance";

    private static final String BOOTS_INSTANCE = "hazelcastInstance";
    private static final String BOOTS_JCACHE_CUSTOMIZER = "hazelcastPropertiesCustomizer";

    private final BootHost host;

    HazelcastRestraint(BeanFactory factory, Environment environment) {
        host = new BootHost((ConfigurableListableBeanFactory) factory, (ConfigurableEnvironment) environment, null);
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        if (bootWouldStartFromWeirsFile(registry) && !hasSpringIntegration()) {
            startOnlyOnDemand(registry);
        }
        Class<?> instance = ClassUtils.resolveClassName(INSTANCE, host.loader());
        if (has("javax.cache.Caching") && host.factory().getBeanNamesForType(instance, true, false).length == 0) {
            CachingProviders providers = new CachingProviders(asksForJCache());
            providers.withdrawHazelcast();
            host.factory().addBeanPostProcessor(providers);
        }
    }

    private boolean bootWouldStartFromWeirsFile(BeanDefinitionRegistry registry) {
        return registry.containsBeanDefinition(BOOTS_INSTANCE)
                && String.valueOf(registry.getBeanDefinition(BOOTS_INSTANCE).getFactoryBeanName())
                        .endsWith("$HazelcastServerConfigFileConfiguration")
                && !host.environment().containsProperty("spring.hazelcast.config")
                && isFoundByBoot(Configured.keys(host)
                        .getOrDefault("ratelimit.cluster.config", "")
                        .strip());
    }

    private static boolean isFoundByBoot(String file) {
        return file.equals(System.getProperty("hazelcast.config"))
                || Stream.of("hazelcast.xml", "hazelcast.yaml", "hazelcast.yml")
                        .anyMatch(found -> Path.of(found)
                                .toAbsolutePath()
                                .equals(Path.of(file).toAbsolutePath().normalize()));
    }

    /** Hides the bean from Boot's conditions, and then brings it back for an application that injects it. */
    private void startOnlyOnDemand(BeanDefinitionRegistry registry) {
        BeanDefinition instance = registry.getBeanDefinition(BOOTS_INSTANCE);
        registry.removeBeanDefinition(BOOTS_INSTANCE);
        instance.setLazyInit(true);
        BeanFactoryPostProcessor bringBack = factory -> {
            registry.registerBeanDefinition(BOOTS_INSTANCE, instance);
            // It would ask for the instance whichever JCache provider is in use.
            if (registry.containsBeanDefinition(BOOTS_JCACHE_CUSTOMIZER) && !CachingProviders.includeHazelcast()) {
                registry.removeBeanDefinition(BOOTS_JCACHE_CUSTOMIZER);
            }
        };
        registry.registerBeanDefinition(
                "weirHazelcastOnDemand", new RootBeanDefinition(BeanFactoryPostProcessor.class, () -> bringBack));
    }

    /** An application adds these only to have Boot use its instance. */
    private boolean hasSpringIntegration() {
        return has("com.hazelcast.spring.cache.HazelcastCacheManager")
                || has("org.springframework.session.hazelcast.HazelcastIndexedSessionRepository");
    }

    private boolean asksForJCache() {
        Environment environment = host.environment();
        return "jcache".equalsIgnoreCase(environment.getProperty("spring.cache.type"))
                || environment.containsProperty("spring.cache.jcache.config")
                || has("org.hibernate.cache.jcache.ConfigSettings");
    }

    private boolean has(String className) {
        return ClassUtils.isPresent(className, host.loader());
    }
}
