package dev.weir.it.spring.small;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.WebApplicationContext;

/** Runs what an application's own test would: Boot's mock servlet environment, and MockMvc with Boot's filters. */
public class Mocked {
    @Bean
    ApplicationRunner test() {
        return arguments -> {
            ApplicationTest test = new ApplicationTest();
            new TestContextManager(ApplicationTest.class).prepareTestInstance(test);
            WebApplicationContext context = Objects.requireNonNull(test.context);
            var builder = MockMvcBuilders.webAppContextSetup(context);
            for (FilterRegistrationBean<?> registration : context.getBeanProvider(FilterRegistrationBean.class)) {
                if (registration.isEnabled()) {
                    builder.addFilters(Objects.requireNonNull(registration.getFilter()));
                }
            }
            MockMvc mvc = builder.build();
            List<Integer> statuses = new ArrayList<>();
            for (String path : List.of("/limited", "/open/plain")) {
                for (int i = 0; i < 3; i++) {
                    statuses.add(mvc.perform(MockMvcRequestBuilders.get(path))
                            .andReturn()
                            .getResponse()
                            .getStatus());
                }
            }
            System.out.println("MockMvc got " + statuses);
        };
    }

    @SpringBootTest(
            classes = {Small.class, Parts.Limited.class},
            properties = "ratelimit.rule.plain.path=/open/plain")
    static class ApplicationTest {
        @Autowired
        @Nullable
        WebApplicationContext context;
    }
}
