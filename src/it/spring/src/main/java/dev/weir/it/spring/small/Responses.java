package dev.weir.it.spring.small;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

/** Responses of every kind, which a limit that is never exceeded must leave alone. */
@Controller
@RequestMapping("/responses")
public class Responses {
    @GetMapping("/json")
    ResponseEntity<Map<String, Integer>> json() {
        return ResponseEntity.ok().eTag("\"1\"").body(Map.of("count", 1));
    }

    @GetMapping("/redirect")
    String redirect() {
        return "redirect:/responses/json";
    }

    @GetMapping("/forward")
    String forward() {
        return "forward:/responses/async";
    }

    @GetMapping("/throws")
    String fail() {
        throw new IllegalStateException("On purpose");
    }

    @GetMapping("/gone")
    String gone() {
        throw new ResponseStatusException(HttpStatus.GONE);
    }

    @GetMapping("/async")
    @ResponseBody
    Callable<String> async() {
        return () -> "later";
    }

    @GetMapping("/timeout")
    @ResponseBody
    DeferredResult<String> timeout() {
        return new DeferredResult<>(1L);
    }

    @GetMapping("/stream")
    StreamingResponseBody stream(HttpServletResponse response) {
        response.setTrailerFields(() -> Map.of("sum", "2"));
        return out -> {
            out.write('a');
            out.flush();
            out.write('b');
        };
    }

    @PostMapping("/upload")
    @ResponseBody
    String upload(@RequestParam("file") MultipartFile file) throws IOException {
        return new String(file.getBytes(), UTF_8);
    }
}
