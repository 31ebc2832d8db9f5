package dev.weir.it.apps.varied;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** The asynchronous answers. */
@WebServlet(
        urlPatterns = {"/rate/async/*", "/places/async/*", "/failures/async/*", "/bytes/async/*", "/async/*"},
        asyncSupported = true)
@SuppressWarnings("serial")
public class LaterAnswers extends HttpServlet {
    private interface Answer {
        void write(HttpServletResponse response) throws IOException;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getDispatcherType() == DispatcherType.ASYNC) {
            response.getWriter().print("at " + request.getServletPath() + ", " + request.getAttribute("original"));
            return;
        }
        String kind = request.getPathInfo();
        AsyncContext async = kind.equals("/supplied") ? request.startAsync(request, response) : request.startAsync();
        request.setAttribute("original", async.hasOriginalRequestAndResponse());
        switch (kind) {
            case "/dispatch", "/supplied" -> async.dispatch();
            case "/dispatch-to-file" -> async.dispatch("/rate/file.txt");
            case "/complete" -> later(async, answer -> answer.getWriter().print("later"));
            case "/redirect" -> later(async, answer -> answer.sendRedirect("elsewhere"));
            case "/identities" -> {
                response.getWriter()
                        .print(async.equals(request.getAsyncContext()) + " " + request.equals(async.getRequest()) + " "
                                + response.equals(async.getResponse()));
                async.complete();
            }
            case "/timeout" -> async.setTimeout(200);
            case "/timeout-answered" -> {
                async.setTimeout(200);
                async.addListener(new OnTimeout(async));
            }
            case "/echo" -> {
                ServletInputStream in = request.getInputStream();
                in.setReadListener(new Echo(async, in, new ByteArrayOutputStream()));
            }
            case "/when-ready" -> {
                response.setContentLength(2);
                ServletOutputStream out = response.getOutputStream();
                out.setWriteListener(new WhenReady(async, out, new AtomicBoolean()));
            }
            default -> throw new IllegalArgumentException(kind);
        }
    }

    private static void later(AsyncContext async, Answer answer) {
        HttpServletResponse response = (HttpServletResponse) async.getResponse();
        async.start(() -> {
            try {
                answer.write(response);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            async.complete();
        });
    }

    private record OnTimeout(AsyncContext started) implements AsyncListener {
        @Override
        public void onTimeout(AsyncEvent event) throws IOException {
            AsyncContext async = event.getAsyncContext();
            async.getResponse().getWriter().print("nothing new, " + started.equals(async));
            async.complete();
        }

        @Override
        public void onComplete(AsyncEvent event) {}

        @Override
        public void onError(AsyncEvent event) {}

        @Override
        public void onStartAsync(AsyncEvent event) {}
    }

    private record Echo(AsyncContext async, ServletInputStream in, ByteArrayOutputStream body) implements ReadListener {
        @Override
        public void onDataAvailable() throws IOException {
            byte[] buffer = new byte[64];
            for (int read = 0; read >= 0 && in.isReady(); ) {
                read = in.read(buffer);
                body.write(buffer, 0, Math.max(0, read));
            }
        }

        @Override
        public void onAllDataRead() throws IOException {
            body.writeTo(async.getResponse().getOutputStream());
            async.complete();
        }

        @Override
        public void onError(Throwable failure) {
            async.complete();
        }
    }

    private record WhenReady(AsyncContext async, ServletOutputStream out, AtomicBoolean written)
            implements WriteListener {
        @Override
        public void onWritePossible() throws IOException {
            if (out.isReady() && !written.getAndSet(true)) {
                out.write(new byte[] {'o', 'k'});
            }
            if (out.isReady()) {
                async.complete();
            }
        }

        @Override
        public void onError(Throwable failure) {
            async.complete();
        }
    }
}
