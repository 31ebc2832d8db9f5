package dev.weir.it.spring.small;

import dev.weir.RateLimitException;
import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.ServletContext;
import java.util.stream.Stream;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Ways in which applications bring parts of their own. */
public final class Parts {
    private Parts() {}

    private static RateLimiter built() {
        return RateLimiter.builder()
                .set("ratelimit.rule.own.path", "/open/own")
                .set("ratelimit.rule.own.limit", "1/1h")
                .set("ratelimit.rule.plain.limit", "2/1h")
                .build();
    }

    @RestController
    public static class Limited {
        @GetMapping("/limited")
        @RateLimited(limit = "2/1h")
        String limited() {
            return "ok";
        }
    }

    @RestController
    public static class Remaining {
        @Autowired
        private ObjectProvider<RateLimiter> limiter;

        @GetMapping("/remaining")
        String remaining() {
            return "" + limiter.getObject().peek("own", "127.0.0.1").remaining();
        }
    }

    public static class OwnLimiter {
        @Bean
        RateLimiter limiter() {
            return built();
        }
    }

    public static class LimiterOfTheServletContext {
        @Bean(destroyMethod = "")
        RateLimiter limiter(ServletContext context) {
            return RateLimitFilter.limiter(context);
        }
    }

    public static class FilterWithParameters {
        @Bean
        FilterRegistrationBean<RateLimitFilter> filter() {
            FilterRegistrationBean<RateLimitFilter> registration = new FilterRegistrationBean<>(new RateLimitFilter());
            registration.addInitParameter("ratelimit.rule.own.path", "/open/own");
            registration.addInitParameter("ratelimit.rule.own.limit", "1/1h");
            return registration;
        }
    }

    public static class FilterWithBuiltLimiter {
        @Bean
        RateLimitFilter filter() {
            return new RateLimitFilter(built());
        }
    }

    public static class FilterWithInjectedLimiter {
        @Bean
        RateLimitFilter filter(RateLimiter limiter) {
            return new RateLimitFilter(limiter);
        }
    }

    @RestControllerAdvice
    public static class OwnRefusal {
        @ExceptionHandler(RateLimitException.class)
        ResponseEntity<String> refuse() {
            return ResponseEntity.status(429).body("Our own words");
        }
    }

    @Controller
    public interface Greeting {
        @GetMapping("/greeting")
        @ResponseBody
        String greet();
    }

    /** Its annotation is on a class that the proxy does not extend. */
    public static class InterfaceProxy {
        @Bean
        Greeting greeting() {
            return (Greeting) new ProxyFactory(new Greeting() {
                        @Override
                        @RateLimited(limit = "2/1h")
                        public String greet() {
                            return "ok";
                        }
                    })
                    .getProxy();
        }
    }

    /** Starts the web application as a child of this context. */
    public static class Parent {
        @Bean
        ApplicationRunner child(ConfigurableApplicationContext parent, @Value("${child.port}") int port) {
            return arguments -> new SpringApplicationBuilder(Small.class, Remaining.class, Limited.class)
                    .parent(parent)
                    .run("--spring.main.web-application-type=servlet", "--server.port=" + port);
        }
    }

    public static class Job {
        @Bean
        ApplicationRunner job(RateLimiter limiter) {
            return arguments -> System.out.println("The job may run: "
                    + Stream.generate(() -> limiter.check("plain", "job").allowed())
                            .limit(3)
                            .toList());
        }
    }
}
