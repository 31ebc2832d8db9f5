package dev.weir.sample.api;

import dev.weir.jaxrs.RateLimited;
import dev.weir.sample.FormStore;
import dev.weir.sample.SampleForm;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The public API. All of it is under {@code ratelimit.api.path}, and most of it has a tighter limit on top. */
@Path("v1")
@Produces(MediaType.APPLICATION_JSON)
public class PublicResource {
    /** The ids of all forms. */
    @GET
    @Path("forms")
    public List<String> forms() {
        return new FormStore().all().stream().map(SampleForm::id).toList();
    }

    /** Each form with its field. {@code ratelimit.properties} gives this a monthly quota. */
    @GET
    @Path("export")
    public List<String> export() {
        return new FormStore()
                .all().stream().map(form -> form.id() + ": " + form.field()).toList();
    }

    /** Stands for slow work. {@code ratelimit.properties} says how many of these may run at once. */
    @GET
    @Path("report")
    public Map<String, Integer> report() throws InterruptedException {
        TimeUnit.SECONDS.sleep(2);
        return Map.of("forms", forms().size());
    }

    /** The ids that contain the text. */
    @GET
    @Path("search")
    @RateLimited(name = "search", limit = "3/1m", key = "api-key")
    public List<String> search(@QueryParam("q") @DefaultValue("") String text) {
        return forms().stream()
                .filter(id -> id.contains(text.toLowerCase(Locale.ROOT)))
                .toList();
    }
}
