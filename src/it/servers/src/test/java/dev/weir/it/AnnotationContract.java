package dev.weir.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.it.apps.misplaced.Guard;
import dev.weir.it.apps.misplaced.Hidden;
import dev.weir.it.apps.misplaced.Mailer;
import dev.weir.it.apps.misplaced.Search;
import dev.weir.it.apps.misplaced.Shared;
import dev.weir.it.apps.misplaced.Unmapped;
import dev.weir.it.apps.servlets.Servlets;
import dev.weir.it.apps.supertype.Throttled;
import dev.weir.it.harness.App;
import dev.weir.it.harness.Server;
import dev.weir.it.harness.War;
import dev.weir.kit.Call;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The annotation is enforced where a request is handled, and stops deployment elsewhere. */
abstract class AnnotationContract {
    private static final String IDLE = " would limit nothing";

    abstract Server server();

    /** On Jetty and Tomcat this WAR has no Jakarta REST API. */
    @Test
    void itLimitsServletsHoweverTheyAreRegistered() throws IOException {
        War war = Wars.limitedPages("servlets").withPackageOf(Servlets.class).withWebXml("""
                <servlet><servlet-name>declared</servlet-name><servlet-class>%s</servlet-class></servlet>
                <servlet-mapping><servlet-name>declared</servlet-name><url-pattern>*.do</url-pattern></servlet-mapping>
                """.formatted(
                        Servlets.Declared.class.getName()));
        try (App app = server().deploy(war)) {
            Call visitor = app.visitor();
            assertThat(visitor.post("/class").statuses(1)).containsExactly(200);
            assertThat(visitor.get("/class").statuses(2)).containsExactly(200, 429);
            assertThat(app.visitor().get("/forward").statuses(3)).containsExactly(200, 200, 429);

            assertThat(visitor.post("/inherited").statuses(2)).containsExactly(200, 429);
            assertThat(visitor.get("/inherited").statuses(3)).containsExactly(200, 200, 429);

            assertThat(visitor.post("/a.do").statuses(3)).containsOnly(200);
            assertThat(visitor.get("/a.do").statuses(1)).containsExactly(200);
            assertThat(visitor.call("HEAD", "/b.do").statuses(2)).containsExactly(200, 429);

            assertThat(visitor.post("/coded").statuses(2)).containsExactly(200, 429);
            assertThat(visitor.get("/coded").statuses(2)).containsExactly(200, 429);
        }
    }

    @Test
    void itMayStandOnAnySupertypeOfAResource() throws IOException {
        try (App app = server().deploy(
                        Wars.pages("supertype").withPackageOf(Throttled.class).withRest())) {
            assertThat(app.call().get("/api/marked").statuses(3)).containsExactly(200, 200, 429);
        }
    }

    @Test
    void whereNoRequestIsHandledItStopsDeploymentAndIsNamed() throws IOException {
        server().assertRefuses(with(Mailer.class), "Mailer.send()" + IDLE, "RateLimiter.check");
        server().assertRefuses(with(Guard.class), "misplaced.Guard" + IDLE);
        server().assertRefuses(with(Hidden.class), "Hidden.search(java.lang.String)" + IDLE, "doGet");
        server().assertRefuses(with(Unmapped.class), "misplaced.Unmapped" + IDLE, "No servlet of that class is mapped");
        server().assertRefuses(with(Shared.class).withRest(), "Shared.text()" + IDLE);
    }

    @Test
    void onASpringHandlerWithoutBootItStopsDeploymentWithTheRemedy() throws IOException {
        server().assertRefuses(
                        Wars.spring("spring-handler").withClass(Search.class),
                        "Search.search()" + IDLE,
                        "needs Spring Boot",
                        "ratelimit.rule.search.path");
    }

    private static War with(Class<?> type) throws IOException {
        return Wars.pages("misplaced-" + type.getSimpleName()).withClass(type);
    }
}
