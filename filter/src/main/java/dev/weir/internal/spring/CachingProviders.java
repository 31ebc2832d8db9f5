package dev.weir.internal.spring;

import java.util.List;
import java.util.stream.StreamSupport;
import javax.cache.Caching;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;

/**
 * The application's JCache providers, to which Hazelcast's jar adds one. Alone, it is taken by Boot and looks for a
 * cluster without end. Beside another, it leaves Boot and Hibernate with no default.
 */
final class CachingProviders implements InstantiationAwareBeanPostProcessor {
    private final boolean needsOne;

    /** @param needsOne whether the application has asked for JCache, and so means Hazelcast's if it has no other */
    CachingProviders(boolean needsOne) {
        this.needsOne = needsOne;
    }

    /** JCache keeps a list for each context class loader, and the embedded server makes some beans under its own. */
    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
        withdrawHazelcast();
        return null;
    }

    /** Takes Hazelcast's out of JCache's list, which is a live view. It can still be asked for by name. */
    void withdrawHazelcast() {
        if (needsOne && all().stream().allMatch(CachingProviders::isHazelcast)) {
            return;
        }
        for (var providers = Caching.getCachingProviders().iterator(); providers.hasNext(); ) {
            if (isHazelcast(providers.next())) {
                providers.remove();
            }
        }
    }

    static boolean includeHazelcast() {
        return all().stream().anyMatch(CachingProviders::isHazelcast);
    }

    private static List<CachingProvider> all() {
        return StreamSupport.stream(Caching.getCachingProviders().spliterator(), false)
                .toList();
    }

    private static boolean isHazelcast(CachingProvider provider) {
        return provider.getClass().getName().startsWith("com.hazelcast.");
    }
}
