package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Preset;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.spi.Form;
import dev.weir.spi.FormLookup;
import dev.weir.spi.FormProvider;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The filter finding its configuration and extensions in a web application. */
class DeclaredFilterTest extends HttpTest {
    private static final String CONTACT = "ratelimit.form.contact";

    @TempDir
    Path classes;

    @Test
    void eachSourceOverridesTheWeakerOnesKeyByKey() throws Exception {
        Files.writeString(
                classes.resolve("ratelimit.properties"),
                Stream.of("a", "b", "c", "strongest")
                        .map(form -> "ratelimit.form." + form + " = custom 1/1d\n")
                        .collect(Collectors.joining()));
        System.setProperty("ratelimit.form.strongest", "custom 4/1d");
        try {
            Site site = deployWithClasses(context -> {
                Stream.of("b", "c", "strongest")
                        .forEach(form -> context.setInitParameter("ratelimit.form." + form, "custom 2/1d"));
                context.setInitParameter("another.library", "is left alone");
                Stream.of("c", "strongest")
                        .forEach(form -> context.getServletHandler()
                                .getFilter("limits")
                                .setInitParameter("ratelimit.form." + form, "custom 3/1d"));
            });

            assertThat(Stream.of("a", "b", "c", "strongest")
                            .map(form -> site.post("/f/" + form).passesOf(5)))
                    .containsExactly(1L, 2L, 3L, 4L);
        } finally {
            System.clearProperty("ratelimit.form.strongest");
        }
    }

    @Test
    void aNamedFileReplacesTheOneOnTheClassPath() throws Exception {
        Files.writeString(classes.resolve("ratelimit.properties"), "ratelimit.forms.path = off");
        Path file =
                Files.writeString(classes.resolve("other.properties"), "\uFEFFratelimit.form.문의 = Custom 1 / day\r\n");

        Site site = deployWithClasses(context -> context.setInitParameter("ratelimit.config", file.toString()));

        assertThat(site.post("/f/%EB%AC%B8%EC%9D%98").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void aWrongKeyStopsDeployment() {
        assertThatThrownBy(
                        () -> deployDeclared(context -> context.setInitParameter("ratelimit.trusted-proxy", "private")))
                .hasStackTraceContaining("The nearest known key is ratelimit.trusted-proxies");
    }

    @Test
    void aProviderIsFoundThroughServiceLoaderAndWinsOverConfiguration() throws Exception {
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(FormProvider.class.getName()), StrictForms.class.getName());

        Site site = deployWithClasses(context -> context.setInitParameter(CONTACT, "relaxed"));

        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(2);
    }

    @Test
    void startUpLogsTheStoreTheNamespaceAndEachPathWithItsOffSwitch() throws Exception {
        Site site = deployDeclared(context -> {
            context.setInitParameter("ratelimit.api.path", "/api/*");
            context.setInitParameter("ratelimit.form.contact", "strict");
            context.setInitParameter("ratelimit.rule.login.path", "/login");
            context.setInitParameter("ratelimit.rule.login.limit", "5/1m");
        });

        assertThat(log.containing(site.contextPath)).singleElement().asString().contains("this process");
        assertThat(log.containing("Limited"))
                .singleElement()
                .asString()
                .contains(
                        "ratelimit.enabled = false",
                        "/f/{formId}",
                        "\"contact\" strict, others standard",
                        "ratelimit.forms.path = off",
                        "/api/*",
                        "ratelimit.api.path",
                        "/login",
                        "ratelimit.rule.login.");
    }

    /** No initializer has run here, and such a listener may not read the filter's registration. */
    @Test
    void theFiltersParametersCountThoughAListenerAddedInCodeStartedTheLimiter() throws Exception {
        AtomicReference<RateLimiter> early = new AtomicReference<>();
        Site site = deployDeclared(context -> {
            context.getServletHandler().getFilter("limits").setInitParameter(CONTACT, "strict");
            context.addServletContainerInitializer((classes, starting) ->
                    starting.addListener(new ServletContextListener() {
                        @Override
                        public void contextInitialized(ServletContextEvent event) {
                            early.set(RateLimitFilter.limiter(event.getServletContext()));
                        }
                    }));
        });

        assertThat(site.post("/f/contact").passesOf(4)).isEqualTo(2);
        assertThat(early.get()).isNotNull();
        assertThat(Beans.of(site)).hasSize(1);
    }

    @Test
    void undeployingClosesTheLimiter() throws Exception {
        Site site = deployDeclared(context -> {});
        assertThat(Beans.of(site)).hasSize(1);

        site.undeploy();

        assertThat(Beans.of(site)).isEmpty();
    }

    private Site deployWithClasses(Consumer<ServletContextHandler> setUp) throws Exception {
        ClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
        return deployDeclared(setUp.andThen(context -> context.setClassLoader(loader)));
    }

    public static final class StrictForms implements FormProvider {
        @Override
        public Optional<Form> find(FormLookup lookup) {
            return Optional.of(new Form(lookup.formId(), Preset.STRICT));
        }
    }
}
