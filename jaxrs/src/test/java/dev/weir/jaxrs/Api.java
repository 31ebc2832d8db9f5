package dev.weir.jaxrs;

import com.sun.net.httpserver.HttpServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import org.glassfish.jersey.jdkhttp.JdkHttpServerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;

/** Jersey on the JDK's HTTP server, which has no servlets. */
final class Api implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final HttpServer server;

    Api(ResourceConfig application) {
        server = JdkHttpServerFactory.createHttpServer(
                URI.create("http://127.0.0.1:0/"), application.property(ServerProperties.WADL_FEATURE_DISABLE, true));
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    List<Integer> statuses(int count, HttpRequest.Builder request) {
        return Stream.generate(() -> send(request).statusCode()).limit(count).toList();
    }

    List<Integer> gets(int count, String path) {
        return statuses(count, request(path));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
