package dev.weir.it.spring.small;

import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.servlet.support.SpringBootServletInitializer;

/** The entry point of the WAR. */
public class Deployed extends SpringBootServletInitializer {
    @Override
    protected SpringApplicationBuilder configure(SpringApplicationBuilder application) {
        return application
                .sources(Small.class, Parts.Limited.class, Parts.Remaining.class)
                .properties("ratelimit.rule.own.path=/open/own", "ratelimit.rule.own.limit=1/1h");
    }
}
