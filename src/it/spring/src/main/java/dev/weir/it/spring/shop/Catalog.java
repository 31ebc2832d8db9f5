package dev.weir.it.spring.shop;

import dev.weir.jaxrs.RateLimited;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;

@RequestMapping("/catalog")
public interface Catalog<T> {
    @GetMapping("/{item}")
    @RateLimited(limit = "2/1h")
    String item(@PathVariable("item") T item);
}
