package dev.weir.it.apps.varied;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;

/** The answers that are complete when the servlet returns. */
@WebServlet(
        urlPatterns = {"/rate/sync/*", "/places/sync/*", "/failures/sync/*", "/bytes/sync/*", "/sync/*"},
        asyncSupported = true)
@MultipartConfig
@SuppressWarnings("serial")
public class Answers extends HttpServlet {
    private static final String LARGE = "0123456789abcdef".repeat(20_000);

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.ASYNC) {
            response.getWriter().print("back at " + request.getServletPath() + ", " + request.getAttribute("original"));
            return;
        }
        Object included = request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO);
        switch (included == null ? request.getPathInfo() : (String) included) {
            case "/empty" -> response.setStatus(204);
            case "/text" -> response.getWriter().print("text");
            case "/where" ->
                response.getWriter()
                        .print(request.getDispatcherType() + " " + request.getServletPath() + " "
                                + request.getQueryString());
            case "/locale" -> {
                response.setLocale(Locale.GERMANY);
                response.setContentType("text/plain;charset=UTF-8");
                response.getWriter().printf("Grüße %.1f", 1.5).println();
            }
            case "/printed" -> {
                response.setContentType("text/plain;charset=UTF-8");
                response.getOutputStream().println("Grüße");
            }
            case "/cookies" -> {
                response.addCookie(new Cookie("first", "1"));
                response.addCookie(new Cookie("second", "2"));
                response.addIntHeader("X-Number", 1);
                response.addIntHeader("X-Number", 2);
                request.getSession();
            }
            case "/redirect" -> response.sendRedirect("text?from=redirect");
            case "/redirect-after-body" -> {
                response.getWriter().print("half");
                response.sendRedirect("text");
            }
            case "/see-other" -> {
                response.setLocale(Locale.KOREA);
                response.addCookie(new Cookie("first", "1"));
                response.setTrailerFields(() -> Map.of("x-sum", "7"));
                response.setStatus(303);
                response.setHeader("Location", "text");
                response.getWriter().print("see other");
                response.flushBuffer();
            }
            case "/moved-after-body" -> {
                response.getWriter().print("moved");
                response.setStatus(301);
            }
            case "/redirect-withdrawn" -> {
                response.setStatus(302);
                response.setStatus(200);
            }
            case "/reset" -> {
                response.setHeader("X-Gone", "1");
                response.getWriter().print("gone");
                response.reset();
                response.getOutputStream().print("kept");
            }
            case "/error" -> response.sendError(409, "In the way");
            case "/error-with-page" -> response.sendError(418);
            case "/exception" -> throw new UnsupportedOperationException("As intended");
            case "/error-page" ->
                response.getWriter().print("page for " + request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE));
            case "/forward" -> request.getRequestDispatcher("where?a=b").forward(request, response);
            case "/forward-to-redirect" ->
                request.getRequestDispatcher("redirect").forward(request, response);
            case "/forward-to-file" ->
                request.getRequestDispatcher("/rate/file.txt").forward(request, response);
            case "/forward-to-async" ->
                request.getRequestDispatcher("/async/dispatch").forward(request, response);
            case "/forward-to-supplied" ->
                request.getRequestDispatcher("/async/supplied").forward(request, response);
            case "/include" -> {
                response.getWriter().print("[");
                request.getRequestDispatcher("/sync/text").include(request, response);
                response.getWriter().print("]");
            }
            case "/trailers" -> {
                response.setTrailerFields(() -> Map.of("x-sum", "7"));
                response.getWriter().print("text");
                response.flushBuffer();
            }
            case "/large" -> {
                response.setContentLength(LARGE.length());
                response.getOutputStream().write(LARGE.getBytes(UTF_8));
            }
            case "/sized-text" -> {
                response.setHeader("Content-Length", "4");
                response.getWriter().print("text");
            }
            case "/streamed" -> {
                try (PrintWriter out = response.getWriter()) {
                    out.print("first");
                    out.flush();
                    out.print(LARGE);
                }
            }
            case "/echo" -> request.getInputStream().transferTo(response.getOutputStream());
            case "/echo-text" -> {
                response.setCharacterEncoding("UTF-8");
                request.getReader().transferTo(response.getWriter());
            }
            case "/parameter" -> response.getWriter().print(request.getParameter("name"));
            case "/part" -> request.getPart("name").getInputStream().transferTo(response.getOutputStream());
            default -> throw new IllegalArgumentException(request.getPathInfo());
        }
    }
}
