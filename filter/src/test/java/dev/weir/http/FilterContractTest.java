package dev.weir.http;

import dev.weir.RateLimitFilter;
import dev.weir.kit.AdapterContract;
import dev.weir.kit.Call;
import dev.weir.kit.JettyServer;
import java.io.StringReader;
import java.util.Properties;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FilterContractTest extends AdapterContract {
    private final JettyServer server = JettyServer.start();

    @BeforeAll
    void deploy() throws Exception {
        Properties settings = new Properties();
        settings.load(new StringReader(SETTINGS + PATHS));
        Site site = new Site("/filter-contract");
        site.app = (request, response) -> {
            switch (request.getPathInfo()) {
                case "/contract/login" -> response.setStatus(Integer.parseInt(request.getParameter("status")));
                case "/contract/settle" ->
                    RateLimitFilter.settle(request, Long.parseLong(request.getParameter("units")));
                case "/contract/code" ->
                    site.limiter()
                            .check("contract-code", request.getHeader("X-Client"))
                            .orThrow();
                default -> request.getInputStream().readAllBytes();
            }
            response.getWriter().print("ok");
        };
        site.deploy(
                server,
                new FilterHolder(RateLimitFilter.class),
                context -> settings.stringPropertyNames()
                        .forEach(key -> context.setInitParameter(key, settings.getProperty(key))));
    }

    @AfterAll
    void stop() {
        server.close();
    }

    @Override
    protected Call application() {
        return Call.to(server.uri().resolve("/filter-contract"));
    }
}
