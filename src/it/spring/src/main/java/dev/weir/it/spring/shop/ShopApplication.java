package dev.weir.it.spring.shop;

import dev.weir.it.spring.Endpoints;
import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

@SpringBootApplication
@Import(Endpoints.class)
public class ShopApplication {
    @Bean
    ApplicationRunner firstCustomer(Customers customers) {
        return arguments -> customers.save(new Customer("gold"));
    }

    @Bean
    ServletRegistrationBean<Export> export() {
        return new ServletRegistrationBean<>(new Export(), "/export");
    }

    @RateLimited(limit = "2/1h")
    public static final class Export extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print("ok");
        }
    }

    @RestControllerAdvice
    static class CatchAll {
        @ExceptionHandler(Exception.class)
        ResponseEntity<String> sorry(Exception thrown) {
            return ResponseEntity.internalServerError().body("Sorry: " + thrown);
        }
    }
}
