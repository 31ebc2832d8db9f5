package dev.weir.it.rest.dropwizard;

import dev.weir.it.rest.app.Parts;
import dev.weir.jaxrs.RateLimited;
import io.dropwizard.auth.Auth;
import io.dropwizard.auth.AuthDynamicFeature;
import io.dropwizard.auth.AuthValueFactoryProvider;
import io.dropwizard.auth.PrincipalImpl;
import io.dropwizard.auth.basic.BasicCredentialAuthFilter;
import io.dropwizard.core.Application;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.servlets.assets.AssetServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.glassfish.jersey.server.ServerProperties;

/** It keeps Dropwizard's exception mappers, one of which catches everything. */
public final class Main extends Application<Configuration> {
    @Path("vault")
    public static class Vault {
        @POST
        public Response open(@Auth PrincipalImpl user) {
            return Response.status(303)
                    .header("Location", "http://example.com/" + user.getName())
                    .build();
        }
    }

    @RateLimited(limit = "1/1h")
    public static class Report extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print("ok");
        }
    }

    public static void main(String[] arguments) throws Exception {
        new Main().run(arguments);
    }

    @Override
    public void run(Configuration configuration, Environment environment) {
        environment.servlets().addServlet("report", new Report()).addMapping("/report");
        Parts.ALL.forEach(environment.jersey()::register);
        environment.jersey().property(ServerProperties.MEDIA_TYPE_MAPPINGS, Map.of("txt", MediaType.TEXT_PLAIN_TYPE));
        environment.jersey().register(Vault.class);
        environment.jersey().register(new AuthValueFactoryProvider.Binder<>(PrincipalImpl.class));
        environment
                .jersey()
                .register(new AuthDynamicFeature(new BasicCredentialAuthFilter.Builder<PrincipalImpl>()
                        .setAuthenticator(offered -> Optional.of(new PrincipalImpl(offered.getUsername()))
                                .filter(user -> offered.getPassword().equals("right")))
                        .buildAuthFilter()));
        environment
                .servlets()
                .addServlet("assets", new AssetServlet("/assets", "/variety", null, StandardCharsets.UTF_8))
                .addMapping("/variety/a.txt");
        environment
                .servlets()
                .addServlet("files", new AssetServlet("/assets", "/files", null, StandardCharsets.UTF_8))
                .addMapping("/files/*");
    }
}
