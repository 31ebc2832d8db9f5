package dev.weir.it.apps.shop;

import dev.weir.jaxrs.ClientPacing;
import dev.weir.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.ArrayList;
import java.util.List;

/** Calls this application with the server's own Jakarta REST client. */
@Path("relay")
public class Relay {
    @POST
    @Path("echo")
    @RateLimited(limit = "1/1s")
    public String echo(String body) {
        return body;
    }

    /** Each call has a new pace, which knows nothing of the last call, so the second is refused and repeated. */
    @GET
    public String relay(@Context UriInfo uris) {
        List<String> answers = new ArrayList<>();
        for (String body : List.of("first", "second")) {
            try (Client client = ClientBuilder.newClient()) {
                answers.add(client.register(new ClientPacing())
                        .target(uris.getAbsolutePathBuilder().path("echo"))
                        .request()
                        .post(Entity.text(body), String.class));
            }
        }
        return String.join(" ", answers);
    }
}
