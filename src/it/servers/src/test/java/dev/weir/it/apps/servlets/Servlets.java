package dev.weir.it.apps.servlets;

import dev.weir.jaxrs.RateLimited;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebListener;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The servlets. Each limit that is reached lets two requests pass. */
public interface Servlets {
    /** Has one allowance for all methods. */
    @WebServlet("/class")
    @RateLimited(limit = "2/1h")
    class OnClass extends Plain {
        private static final long serialVersionUID = 1;
    }

    /** Is not registered itself. */
    @RateLimited(limit = "2/1h")
    abstract class Base extends Plain {
        private static final long serialVersionUID = 1;

        @Override
        @RateLimited(limit = "1/1h")
        protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
            super.doPost(request, response);
        }
    }

    /** Inherits the class's annotation, and that of the method which it overrides. */
    @WebServlet("/inherited")
    class Heir extends Base {
        private static final long serialVersionUID = 1;

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print("heir");
        }
    }

    /** Is declared in web.xml, and limits only GET. */
    class Declared extends Plain {
        private static final long serialVersionUID = 1;

        @Override
        @RateLimited(limit = "2/1h")
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            super.doGet(request, response);
        }
    }

    /** Is added in code. */
    class Coded extends Plain {
        private static final long serialVersionUID = 1;

        @Override
        @RateLimited(limit = "2/1h")
        protected void service(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            super.service(request, response);
        }

        @Override
        @RateLimited(limit = "1/1h")
        protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
            super.doPost(request, response);
        }
    }

    /** Adds it, after the initializers have run. */
    @WebListener
    class Adder implements ServletContextListener {
        @Override
        public void contextInitialized(ServletContextEvent event) {
            event.getServletContext().addServlet("coded", new Coded()).addMapping("/coded");
        }
    }

    /** Leads to a servlet that is limited. */
    @WebServlet("/forward")
    class Forward extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            request.getRequestDispatcher("/class").forward(request, response);
        }
    }
}
