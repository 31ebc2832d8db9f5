package dev.weir.internal.microprofile;

import dev.weir.internal.adapter.Classes;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;

/** Joins Health and Metrics, which hosts offer through CDI. */
public class MicroProfileExtension implements Extension {
    private final Publication publication = new Publication();

    void addBeans(@Observes AfterBeanDiscovery discovery) {
        discovery.addBean().types(Publication.class, Object.class).createWith(creation -> publication);
        if (Classes.exists("org.eclipse.microprofile.health.Readiness")) {
            LimiterCheck.addTo(discovery, publication);
        }
    }

    void withdraw(@Observes BeforeShutdown shutdown) {
        publication.withdraw();
    }
}
