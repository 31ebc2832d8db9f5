package dev.weir.jaxrs.internal.quarkus;

import dev.weir.Decision;
import dev.weir.internal.adapter.Causes;
import dev.weir.internal.adapter.Gate;
import dev.weir.internal.adapter.Stage;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/** Weir's handlers in Vert.x's router, which every request passes, whoever serves it. */
final class Routes {
    /** After Quarkus has answered CORS at -300, and before it authenticates at -200. */
    private static final int BEFORE_AUTHENTICATION = -250;

    /** After its form login at -150, and before it checks permissions at -100. */
    private static final int AFTER_AUTHENTICATION = -125;

    private final Gate gate;
    private final Waiting waiting;
    private final String contextPath = new QuarkusHost().contextPath();
    private final FormLogin formLogin = FormLogin.configured();

    Routes(Gate gate, Vertx vertx) {
        this.gate = gate;
        this.waiting = new Waiting(gate, vertx);
    }

    void addTo(Router router) {
        router.route().order(BEFORE_AUTHENTICATION).handler(this::beforeAuthentication);
        router.route().order(AFTER_AUTHENTICATION).handler(this::afterAuthentication);
        router.route().order(Integer.MIN_VALUE).failureHandler(Routes::failed);
        gate.mount(contextPath);
    }

    private void beforeAuthentication(RoutingContext context) {
        if (Passage.of(context) != null) {
            // A handler has rerouted it.
            context.next();
            return;
        }
        Passage passage =
                new Passage(context, new VertxView(context, contextPath), gate.newVisit(), waiting, formLogin);
        if (covers(passage, Stage.BEFORE_AUTHENTICATION)) {
            passage.decide(Stage.BEFORE_AUTHENTICATION);
        } else {
            context.next();
        }
    }

    /** Where Quarkus authenticates only on demand, a rule that reads the principal is such a demand. */
    private void afterAuthentication(RoutingContext context) {
        Passage passage = Passage.of(context);
        if (passage == null || !passage.passesAuthentication() || !covers(passage, Stage.AFTER_AUTHENTICATION)) {
            context.next();
            return;
        }
        QuarkusHttpUser.getSecurityIdentity(context, null)
                .subscribe()
                .with(identity -> passage.decide(Stage.AFTER_AUTHENTICATION), challenged -> {});
    }

    private boolean covers(Passage passage, Stage stage) {
        return gate.covers(passage.request().method(), passage.request().readings(), stage);
    }

    /** Answers a refusal that a route has thrown. */
    private static void failed(RoutingContext context) {
        Passage passage = Passage.of(context);
        Decision refusal = Causes.refusalIn(context.failure());
        if (passage == null || refusal == null || context.response().headWritten()) {
            context.next();
        } else {
            passage.refuse(refusal);
        }
    }
}
