package dev.weir.jaxrs.internal.server;

import dev.weir.Decision;
import dev.weir.RateLimitException;
import dev.weir.internal.adapter.Carrier;
import dev.weir.internal.adapter.Causes;
import dev.weir.internal.adapter.Request;
import dev.weir.internal.adapter.Stage;
import dev.weir.internal.adapter.Target;
import dev.weir.internal.adapter.Visit;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One request on its way through Jakarta REST. It is decided before the application's request filters, so that failed
 * authentication counts, unless its limits need the principal. One thread at a time uses it.
 */
public final class Exchange {
    private static final String PROPERTY = Exchange.class.getName();

    private final Platform platform;
    private final Route route;
    private final Evidence evidence = new Evidence();

    /** RESTEasy makes another for each phase. */
    private ContainerRequestContext request;

    private @Nullable Visit visit;
    private List<Target> postponed = List.of();
    private @Nullable Decision refusal;

    private Exchange(Platform platform, ContainerRequestContext request) {
        this.platform = platform;
        this.request = request;
        this.route = new Route(request);
        this.visit = platform.visitOf(request);
    }

    public static Exchange begin(Platform platform, ContainerRequestContext request) {
        Exchange exchange = new Exchange(platform, request);
        request.setProperty(PROPERTY, exchange);
        return exchange;
    }

    public static Exchange of(Platform platform, ContainerRequestContext request) {
        if (request.getProperty(PROPERTY) instanceof Exchange exchange) {
            exchange.request = request;
            return exchange;
        }
        return begin(platform, request);
    }

    /** Passes something on to the request's visit, if it has one. */
    public static void tell(ContainerRequestContext request, Consumer<Visit> effect) {
        if (request.getProperty(PROPERTY) instanceof Exchange exchange) {
            exchange.tell(effect);
        }
    }

    /** Applies the rules' paths before a resource is looked for, if nothing further out has. */
    public void arrive() {
        if (platform.leaves(Stage.BEFORE_AUTHENTICATION, request)) {
            decide(Stage.BEFORE_AUTHENTICATION, route.readings(request, platform.contextPath()), List.of(), () -> {});
        }
    }

    public void beforeAuthentication(List<Target> targets) {
        boolean later = !targets.isEmpty() && targets.stream().anyMatch(Target::needsPrincipal);
        postponed = later ? targets : List.of();
        decide(
                Stage.BEFORE_AUTHENTICATION,
                readings(route.isRewritten(request)),
                later ? List.of() : targets,
                () -> {});
    }

    public void afterAuthentication() {
        boolean open = route.isRewritten(request) || platform.leaves(Stage.AFTER_AUTHENTICATION, request);
        decide(Stage.AFTER_AUTHENTICATION, readings(open), postponed, () -> {
            platform.hooks().invoking(this);
            if (visit != null) {
                platform.admitted(this);
            }
        });
    }

    /** Writes the refusal or the quota fields, after the application's response filters have had their say on CORS. */
    public void answer(ContainerResponseContext response) {
        platform.hooks().answering(this);
        tell(platform::answered);
        Decision refused = refusal;
        refusal = null;
        if (refused != null) {
            platform.await(request, response, () -> answerTo(response).refuse(refused, view()), () -> true);
        } else if (visit != null && !isCarried()) {
            answerTo(response).pass(evidence.ending(request, response), request, platform.hooks());
        } else if (visit != null && visit.countsFailures() && evidence.isOnlySeenHere(request, response)) {
            platform.await(request, response, () -> visit().ended(evidence.ending(request, response)), () -> true);
        }
    }

    /** Says that the resource did not return. A refusal among the causes is answered, whichever mapper caught it. */
    public void threw(@Nullable Throwable thrown) {
        evidence.threw();
        Decision among = Causes.refusalIn(thrown);
        if (among != null) {
            refused(among);
        }
    }

    /** A body that reports what is read of it. If that ends in a refusal, it is the answer whatever the reader does. */
    public InputStream measured(InputStream body, LongConsumer read) {
        return new MeasuredBody(body, bytes -> {
            try {
                read.accept(bytes);
            } catch (RateLimitException e) {
                refused(e.decision());
                throw e;
            }
        });
    }

    public ContainerRequestContext request() {
        return request;
    }

    /** The request's visit, which from now on it keeps. */
    public Visit visit() {
        if (visit == null) {
            visit = platform.gate().newVisit();
            request.setProperty(Visit.ATTRIBUTE, visit);
        }
        return visit;
    }

    /** Whether an adapter further out writes the fields, measures the body and ends the visit. */
    boolean isCarried() {
        Carrier carrier = visit == null ? null : visit.carrier();
        return carrier != null && carrier.followsResponse();
    }

    void tell(Consumer<Visit> effect) {
        if (visit != null) {
            effect.accept(visit);
        }
    }

    void refused(Decision decision) {
        refusal = decision;
    }

    /** Ends the visit of a request that the runtime has done with, however that came about. */
    static void close(@Nullable Object visit) {
        if (visit instanceof Visit open
                && (open.carrier() == null || !open.carrier().followsResponse())) {
            open.close();
        }
    }

    private List<List<String>> readings(boolean wanted) {
        return wanted && platform.hasLimiter() ? route.readings(request, platform.contextPath()) : List.of();
    }

    private void decide(Stage stage, List<List<String>> readings, List<Target> targets, Runnable passed) {
        BooleanSupplier then = () -> {
            if (refusal != null) {
                request.abortWith(
                        Response.status(Response.Status.TOO_MANY_REQUESTS).build());
                return false;
            }
            if (visit != null && visit.countsFailures()) {
                evidence.begin(request);
            }
            passed.run();
            return true;
        };
        Runnable work = () -> refusal = refusalBy(stage, readings, targets);
        if (readings.isEmpty() && targets.isEmpty()) {
            var unused = then.getAsBoolean();
        } else if (stage == Stage.AFTER_AUTHENTICATION && !targets.isEmpty()) {
            platform.awaitWithUser(request, work, then);
        } else {
            platform.await(request, null, work, then);
        }
    }

    private @Nullable Decision refusalBy(Stage stage, List<List<String>> readings, List<Target> targets) {
        Request view = view();
        Decision byPath = readings.isEmpty() ? null : visit().decide(view, readings, stage);
        if (byPath != null || targets.isEmpty()) {
            return byPath;
        }
        Map<String, String> parameters = new HashMap<>(4);
        request.getUriInfo().getPathParameters().forEach((name, values) -> parameters.put(name, values.get(0)));
        return visit().decide(view, targets, parameters);
    }

    private Request view() {
        Carrier carrier = visit().carrier();
        return carrier != null ? RestView.over(carrier.request(), request) : platform.view(request);
    }

    private Answer answerTo(ContainerResponseContext response) {
        Carrier carrier = visit().carrier();
        return new Answer(visit(), response, carrier != null ? carrier : platform.headersOutside());
    }
}
