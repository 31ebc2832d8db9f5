package dev.weir.it.spring.small;

import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The base of every small application. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
public class Small {
    @RestController
    public static class Open {
        @RequestMapping("/open/**")
        String ok() {
            return "ok";
        }
    }
}
