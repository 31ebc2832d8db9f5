package dev.weir.internal.deploy;

import dev.weir.RateLimiter;
import dev.weir.internal.adapter.Classes;
import dev.weir.internal.microprofile.Publication;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.CDI;
import java.util.List;
import java.util.Optional;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** The beans of the current application, or none if it has no CDI container. Loaded only where the CDI API is. */
final class CdiBeans {
    private static final String MECHANISM =
            "jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism";

    private CdiBeans() {}

    static <T> List<T> all(Class<T> type) {
        return beanManager()
                .map(beans -> beans.createInstance().select(type, Any.Literal.INSTANCE).stream()
                        .toList())
                .orElse(List.of());
    }

    /** The limiter that the application itself offers to {@code @Inject}, and not the container's proxy of it. */
    static Optional<RateLimiter> applicationsLimiter() {
        return beanManager()
                .flatMap(beans -> Optional.ofNullable(beans.resolve(beans.getBeans(RateLimiter.class)))
                        .filter(bean -> bean.getBeanClass() != CdiExtension.class)
                        .map(bean -> (RateLimiter) instance(beans, bean)));
    }

    static void publish(String contextPath, RateLimiter limiter) {
        beanManager().ifPresent(beans -> Publication.publish(beans, contextPath, limiter));
    }

    /** Whether Jakarta Security handles the application's logins. */
    static boolean hasAuthenticationMechanism() {
        if (!Classes.exists(MECHANISM)) {
            return false;
        }
        try {
            Class<?> type = Class.forName(MECHANISM);
            return beanManager()
                    .filter(beans -> !beans.getBeans(type, Any.Literal.INSTANCE).isEmpty())
                    .isPresent();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T instance(BeanManager beans, Bean<T> bean) {
        return beans.getContext(bean.getScope()).get(bean, beans.createCreationalContext(bean));
    }

    /** On Payara 6 only the manager in JNDI sees the application's beans; Jetty and Tomcat have none there. */
    @SuppressWarnings("BanJNDI") // The name is a constant.
    private static Optional<BeanManager> beanManager() {
        try {
            return Optional.of(InitialContext.doLookup("java:comp/BeanManager"));
        } catch (NamingException notBound) {
            try {
                return Optional.of(CDI.current().getBeanManager());
            } catch (IllegalStateException noContainer) {
                return Optional.empty();
            }
        }
    }
}
