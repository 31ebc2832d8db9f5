package dev.weir.sample.api;

import dev.weir.Decision;
import dev.weir.FormSettings;
import dev.weir.RateLimitFilter;
import dev.weir.jaxrs.RateLimited;
import dev.weir.sample.FormStore;
import dev.weir.sample.Nodes;
import dev.weir.sample.SampleForm;
import dev.weir.sample.Startup;
import dev.weir.sample.Timelines;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the front page draws. */
@Path("site")
@Produces(MediaType.APPLICATION_JSON)
@RateLimited(name = "site", limit = "100/1s")
public class SiteResource {
    /** The HTTP ports of the nodes that serve, and the forms. */
    public record Site(List<Integer> nodes, List<Allowance> allowances) {}

    /** A form as it is set now, how often the visitor may send it, and the seconds until then if not at all. */
    public record Allowance(FormView form, long left, long retryAfter) {}

    /** The page asks again every second, which spends nothing of these allowances. */
    @GET
    public Site site(@Context HttpServletRequest request, @Context ServletContext context) {
        List<Allowance> allowances = new ArrayList<>();
        for (SampleForm form : new FormStore().all()) {
            Decision next = RateLimitFilter.limiter(context).peekForm(form.id(), request.getRemoteAddr());
            allowances.add(new Allowance(
                    FormView.of(form), next.remaining(), next.retryAfter().toSeconds()));
        }
        return new Site(
                new Nodes()
                        .running().stream()
                                .filter(Nodes.Node::serves)
                                .map(Nodes.Node::httpPort)
                                .toList(),
                allowances);
    }

    /** See {@link Timelines#play}. */
    @GET
    @Path("timeline")
    public List<Long> timeline(
            @QueryParam("settings") @DefaultValue("standard") String settings,
            @QueryParam("millis") @DefaultValue("1000") int millis,
            @Context ServletContext context) {
        if (millis < 0 || millis > 60_000) {
            throw new IllegalArgumentException("The presses must be from 0 to 60,000 ms apart, not " + millis + ".");
        }
        Timelines timelines = (Timelines) context.getAttribute(Startup.TIMELINES);
        return timelines.play(FormSettings.parse(settings), Duration.ofMillis(millis));
    }
}
