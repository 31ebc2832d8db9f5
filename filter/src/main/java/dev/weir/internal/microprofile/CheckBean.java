package dev.weir.internal.microprofile;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Set;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/**
 * The readiness check as a bean. WildFly looks for checks in the application's bean archives alone. Weld puts a bean
 * from its configurator beside the extension, which is in none, but one that is written out beside its class.
 */
final class CheckBean implements Bean<HealthCheck> {
    private final Class<?> neighbour;
    private final Publication publication;

    private CheckBean(Class<?> neighbour, Publication publication) {
        this.neighbour = neighbour;
        this.publication = publication;
    }

    static void addTo(AfterBeanDiscovery discovery, Class<?> neighbour, Publication publication) {
        discovery.addBean(new CheckBean(neighbour, publication));
    }

    @Override
    public Class<?> getBeanClass() {
        return neighbour;
    }

    @Override
    public HealthCheck create(CreationalContext<HealthCheck> creation) {
        return new LimiterCheck(publication.running());
    }

    @Override
    public void destroy(HealthCheck check, CreationalContext<HealthCheck> creation) {}

    @Override
    public Set<Type> getTypes() {
        return Set.of(HealthCheck.class, Object.class);
    }

    @Override
    public Set<Annotation> getQualifiers() {
        return Set.of(Readiness.Literal.INSTANCE, Any.Literal.INSTANCE);
    }

    @Override
    public Class<? extends Annotation> getScope() {
        return Dependent.class;
    }

    @Override
    public Set<InjectionPoint> getInjectionPoints() {
        return Set.of();
    }

    @Override
    public Set<Class<? extends Annotation>> getStereotypes() {
        return Set.of();
    }

    @Override
    public @Nullable String getName() {
        return null;
    }

    @Override
    public boolean isAlternative() {
        return false;
    }
}
