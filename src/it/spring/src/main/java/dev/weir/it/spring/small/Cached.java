package dev.weir.it.spring.small;

import com.hazelcast.core.Hazelcast;
import java.util.Objects;
import javax.cache.Caching;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application that caches, and says what it has ended up with. */
@EnableCaching
@RestController
public class Cached {
    private final CacheManager caches;

    public Cached(CacheManager caches) {
        this.caches = caches;
    }

    @GetMapping("/members")
    String members() {
        return "" + Hazelcast.getAllHazelcastInstances().size();
    }

    @GetMapping("/caches")
    String caches() {
        return caches instanceof JCacheCacheManager jcache
                ? Objects.requireNonNull(jcache.getCacheManager()).getClass().getName()
                : caches.getClass().getName();
    }

    @GetMapping("/provider")
    String provider() {
        return Caching.getCachingProvider().getClass().getName();
    }
}
