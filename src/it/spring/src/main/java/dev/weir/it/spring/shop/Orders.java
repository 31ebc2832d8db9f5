package dev.weir.it.spring.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.jaxrs.RateLimited;
import java.io.IOException;
import java.security.Principal;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;

/** Annotated handlers, behind the proxy that a transaction needs. */
@RestController
@RequestMapping("/orders")
@RateLimited(limit = "3/1h")
@Transactional
class Orders {
    private final CompletableFuture<String> report = new CompletableFuture<>();

    @GetMapping("/one")
    String one() {
        return "ok";
    }

    @GetMapping("/two")
    String two() {
        return "ok";
    }

    @GetMapping("/by-id/{id:\\d+}")
    @RateLimited(limit = "1/1h", key = "path:id")
    String byId() {
        return "ok";
    }

    @PostMapping("/form/{name}")
    @RateLimited(form = "name")
    String form() {
        return "ok";
    }

    @GetMapping("/async")
    @RateLimited(limit = "2/1h", name = "async")
    Callable<String> async() {
        return () -> "ok";
    }

    @GetMapping("/report")
    @RateLimited(concurrent = 1)
    CompletableFuture<String> report() {
        return report;
    }

    @PostMapping("/report")
    void finishReport() {
        report.complete("ok");
    }

    @PostMapping("/json")
    @RateLimited(limit = "1/1h")
    String json(@RequestBody Map<String, String> body) {
        return body.toString();
    }

    @PostMapping("/upload/{folder}")
    @RateLimited(limit = "1/1h", key = "path:folder")
    String upload(@RequestParam("file") MultipartFile file) throws IOException {
        return new String(file.getBytes(), UTF_8);
    }

    @RestController
    static class Books implements Catalog<Long> {
        @Override
        public String item(Long item) {
            return "ok";
        }
    }

    @RestController
    static class Profile {
        @GetMapping("/account/profile")
        @RateLimited(limit = "1/1h", key = "principal")
        String profile(Principal user) {
            return user.getName();
        }
    }
}
