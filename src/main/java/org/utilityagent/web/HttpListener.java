package org.utilityagent.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.utilityagent.api.WebHost.Site;
import org.utilityagent.host.Json;

/** The JDK's HTTP server, with each exchange turned into text for the site. */
final class HttpListener {
    private record Request(
            String method, String path, String query, Map<String, String> headers, String peer, String body) {}

    private record Head(int status, Map<String, String> headers) {}

    private static final int WORTH_COMPRESSING = 1024;
    private static final int BACKLOG = 128;
    private static final int NO_BODY = -1;

    private final HttpServer server;
    private final ClientThreads threads;
    private final int mostBodyBytes;
    private final Site site;

    HttpListener(InetSocketAddress address, int mostBodyBytes, Site site) throws IOException {
        this.mostBodyBytes = mostBodyBytes;
        this.site = site;
        server = HttpServer.create(address, BACKLOG);
        threads = new ClientThreads();
        server.setExecutor(threads);
        server.createContext("/", this::exchange);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    void close() {
        server.stop(0);
        threads.close();
    }

    private void exchange(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = read(exchange);
            String[] answer = threads.undisturbed(() -> site.answer(Json.write(request)));
            Head head = Json.read(answer[0], Head.class);
            head.headers().forEach(exchange.getResponseHeaders()::set);
            byte[] body = answer[1].getBytes(StandardCharsets.ISO_8859_1);
            if (body.length > WORTH_COMPRESSING
                    && request.headers().getOrDefault("accept-encoding", "").contains("gzip")) {
                exchange.getResponseHeaders().set("Content-Encoding", "gzip");
                body = compressed(body);
            }
            if (body.length == 0 || request.method().equalsIgnoreCase("HEAD")) {
                exchange.sendResponseHeaders(head.status(), NO_BODY);
                return;
            }
            exchange.sendResponseHeaders(head.status(), body.length);
            // Closed first, because closing the exchange waits for the rest of a request that was refused unread.
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        }
    }

    private Request read(HttpExchange exchange) throws IOException {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
        boolean mayFit = Long.parseLong(headers.getOrDefault("content-length", "0")) <= mostBodyBytes;
        byte[] body = mayFit ? exchange.getRequestBody().readNBytes(mostBodyBytes + 1) : null;
        return new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath(),
                exchange.getRequestURI().getRawQuery(),
                headers,
                exchange.getRemoteAddress().getAddress().getHostAddress(),
                body == null || body.length > mostBodyBytes ? null : new String(body, StandardCharsets.UTF_8));
    }

    private static byte[] compressed(byte[] body) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(body);
        }
        return bytes.toByteArray();
    }
}
