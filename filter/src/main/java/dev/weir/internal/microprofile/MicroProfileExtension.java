package dev.weir.internal.microprofile;

import dev.weir.internal.adapter.Classes;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessManagedBean;

/** Joins Health and Metrics, which hosts offer through CDI. */
public class MicroProfileExtension implements Extension {
    private final Publication publication = new Publication();

    /** The class of one of the application's beans, if it has any. */
    private volatile Class<?> inBeanArchive = Publication.class;

    void noteArchive(@Observes ProcessManagedBean<?> found) {
        Class<?> type = found.getBean().getBeanClass();
        if (getClass().getClassLoader().equals(type.getClassLoader())) {
            inBeanArchive = type;
        }
    }

    void addBeans(@Observes AfterBeanDiscovery discovery) {
        discovery.addBean().types(Publication.class, Object.class).createWith(creation -> publication);
        if (Classes.exists("org.eclipse.microprofile.health.Readiness")) {
            CheckBean.addTo(discovery, inBeanArchive, publication);
        }
    }

    void withdraw(@Observes BeforeShutdown shutdown) {
        publication.withdraw();
    }
}
