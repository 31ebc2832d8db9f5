package dev.weir.it;

import dev.weir.it.apps.listed.ListedApplication;
import dev.weir.it.apps.pages.Pages;
import dev.weir.it.apps.shop.ShopApplication;
import dev.weir.it.harness.War;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The applications that several tests deploy. */
final class Wars {
    private static final String SETTINGS = """
            ratelimit.trusted-proxies = 127.0.0.1
            ratelimit.rule.pages.path = /page/*, /later
            ratelimit.rule.pages.limit = 2/1h
            ratelimit.rule.twice.path = /api/orders/twice
            ratelimit.rule.twice.limit = 2/1h
            ratelimit.rule.account.limit = 2/1h
            """;

    private Wars() {}

    static War pages(String name) throws IOException {
        return new War(name).withWeir().withPackageOf(Pages.class);
    }

    static War limitedPages(String name) throws IOException {
        return pages(name).withSettings(SETTINGS);
    }

    static War listed(String name) throws IOException {
        return limitedPages(name).withPackageOf(ListedApplication.class).withRest();
    }

    /** Spring's classes wake Payara's Faces, which fails without a bean archive. */
    static War spring(String name) throws IOException {
        return pages(name).withLibraries("org.springframework|io.micrometer").withFile("WEB-INF/beans.xml", "");
    }

    static War shop(String name) throws IOException {
        return limitedPages(name)
                .withPackageOf(ShopApplication.class)
                .withRest()
                .withCdi();
    }

    /** The elements of web.xml that place the filter, as the manual has them. */
    static String declaredFilter(String urlPattern) {
        return """
                <filter>
                  <filter-name>limits</filter-name>
                  <filter-class>dev.weir.RateLimitFilter</filter-class>
                  <async-supported>true</async-supported>
                  <init-param><param-name>ratelimit.form.declared</param-name><param-value>strict</param-value></init-param>
                </filter>
                <filter-mapping><filter-name>limits</filter-name><url-pattern>%s</url-pattern></filter-mapping>
                """.formatted(urlPattern);
    }

    /** The settings of an embedded member on loopback. A busy machine must not make it fall back on local counts. */
    static String member(int port, int... allPorts) {
        return """
                ratelimit.cluster.bind = 127.0.0.1
                ratelimit.cluster.port = %d
                ratelimit.cluster.members = %s
                ratelimit.store.timeout = 10s
                ratelimit.store.on-failure = reject
                """.formatted(
                port,
                Arrays.stream(allPorts).mapToObj(each -> "127.0.0.1:" + each).collect(Collectors.joining(",")));
    }

    static String loneMember(int port) {
        return member(port, port);
    }
}
