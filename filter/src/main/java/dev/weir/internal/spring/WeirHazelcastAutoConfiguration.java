package dev.weir.internal.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Import;

/** Gives {@link HazelcastRestraint} its place among Boot's own configurations, as Boot 3 and Boot 4 name them. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.autoconfigure.hazelcast.HazelcastAutoConfiguration",
            "org.springframework.boot.hazelcast.autoconfigure.HazelcastAutoConfiguration"
        },
        beforeName = {
            "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
            "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration",
            "org.springframework.boot.autoconfigure.hazelcast.HazelcastJpaDependencyAutoConfiguration",
            "org.springframework.boot.hazelcast.autoconfigure.HazelcastJpaDependencyAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.hazelcast.HazelcastHealthContributorAutoConfiguration",
            "org.springframework.boot.hazelcast.autoconfigure.health.HazelcastHealthContributorAutoConfiguration"
        })
@ConditionalOnClass(name = HazelcastRestraint.INSTANCE)
@Import(HazelcastRestraint.class)
public final class WeirHazelcastAutoConfiguration {
    WeirHazelcastAutoConfiguration() {}
}
