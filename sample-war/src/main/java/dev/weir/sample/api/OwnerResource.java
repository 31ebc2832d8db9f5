package dev.weir.sample.api;

import dev.weir.FormSettings;
import dev.weir.RateLimitFilter;
import dev.weir.jaxrs.RateLimited;
import dev.weir.sample.FormStore;
import dev.weir.sample.OwnerToken;
import dev.weir.sample.SampleForm;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** What the owner's page calls. The rule counts wrong tokens only. */
@Path("owner")
@Produces(MediaType.APPLICATION_JSON)
@RateLimited(rule = "owner")
public class OwnerResource {
    private final FormStore forms = new FormStore();

    /** The forms as they are set now. */
    @GET
    @Path("forms")
    public List<FormView> forms(@Context HttpHeaders headers, @Context ServletContext context) {
        requireToken(headers, context);
        return forms.all().stream().map(FormView::of).toList();
    }

    /** Takes settings such as {@code strict} or {@code custom 10/1h cap 100/1m}, and tells every node. */
    @PUT
    @Path("forms/{id}")
    @Consumes(MediaType.TEXT_PLAIN)
    public FormView save(
            @PathParam("id") String id,
            String settings,
            @Context HttpHeaders headers,
            @Context ServletContext context) {
        requireToken(headers, context);
        SampleForm form = forms.save(forms.byId(id).orElseThrow(NotFoundException::new), FormSettings.parse(settings));
        RateLimitFilter.limiter(context).formsChanged();
        return FormView.of(form);
    }

    /** Gives every visitor a full allowance. */
    @POST
    @Path("refill")
    public void refill(@Context HttpHeaders headers, @Context ServletContext context) {
        requireToken(headers, context);
        RateLimitFilter.limiter(context).resetAll();
    }

    /** Lets this browser open the console. */
    @POST
    @Path("console")
    public Response admitToConsole(@Context HttpHeaders headers, @Context ServletContext context) {
        requireToken(headers, context);
        String cookie = OwnerToken.COOKIE + "=" + OwnerToken.of(context).text() + "; Path=" + context.getContextPath()
                + "/console; HttpOnly; SameSite=Strict";
        return Response.noContent().header(HttpHeaders.SET_COOKIE, cookie).build();
    }

    private static void requireToken(HttpHeaders headers, ServletContext context) {
        if (!OwnerToken.of(context).isIn(String.valueOf(headers.getHeaderString(HttpHeaders.AUTHORIZATION)))) {
            throw new WebApplicationException(Errors.of(
                            Response.Status.UNAUTHORIZED, "That is not the token that the server printed at start-up.")
                    .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                    .build());
        }
    }
}
