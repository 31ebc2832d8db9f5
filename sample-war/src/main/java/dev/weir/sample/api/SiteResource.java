package dev.weir.sample.api;

import dev.weir.FormSettings;
import dev.weir.jaxrs.RateLimited;
import dev.weir.sample.FormStore;
import dev.weir.sample.Nodes;
import dev.weir.sample.Startup;
import dev.weir.sample.Timelines;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;

/** What the front page draws. */
@Path("site")
@Produces(MediaType.APPLICATION_JSON)
@RateLimited(name = "site", limit = "100/1s")
public class SiteResource {
    /** The nodes' HTTP ports, and the forms as they are set now. */
    public record Site(List<Integer> nodes, List<FormView> forms) {}

    /** The page asks again every few seconds. */
    @GET
    public Site site() {
        return new Site(
                new Nodes().running().stream().map(Nodes.Node::httpPort).toList(),
                new FormStore().all().stream().map(FormView::of).toList());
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
