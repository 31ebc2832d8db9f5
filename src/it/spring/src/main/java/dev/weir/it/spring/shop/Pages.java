package dev.weir.it.spring.shop;

import dev.weir.RateLimitFilter;
import dev.weir.RateLimiter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.Callable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Handlers that only configuration and code limit. */
@RestController
class Pages {
    private final RateLimiter limiter;
    private final Plans plans;

    Pages(RateLimiter limiter, Plans plans) {
        this.limiter = limiter;
        this.plans = plans;
    }

    @RequestMapping({"/f/{form}", "/open/**", "/account/orders", "/basic/data", "/bearer/data"})
    String ok() {
        return "ok";
    }

    @PostMapping(path = "/basic/page", produces = "text/html")
    String page() {
        return "<p>ok";
    }

    @PostMapping("/refill/{customer}")
    void refill(@PathVariable("customer") String customer) {
        plans.refill(customer);
    }

    @GetMapping("/later/{client}")
    Callable<String> later(@PathVariable("client") String client) {
        return () -> limiter.check("code", client).orThrow().outcome().name();
    }

    @GetMapping("/through-the-context/{client}")
    String throughTheContext(@PathVariable("client") String client, HttpServletRequest request) {
        return RateLimitFilter.limiter(request.getServletContext())
                .check("code", client)
                .orThrow()
                .outcome()
                .name();
    }
}
