package org.utilityagent.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.bukkit.Server;
import org.utilityagent.api.WebHost;
import org.utilityagent.host.Json;

/** It has no socket and no thread until it is told to listen. */
public final class PaperWebHost implements WebHost {
    private final Standings standings;
    private final Executor mainThread;
    private HttpListener listener;
    private boolean isFinished;

    /** The executor must return only when the work is done. */
    public PaperWebHost(Server server, Executor mainThread) {
        standings = new Standings(server);
        this.mainThread = mainThread;
    }

    /** On the main thread. */
    public void tick() {
        standings.tick();
    }

    @Override
    public synchronized int listen(String address, int port, int mostBodyBytes, Site site) throws IOException {
        if (isFinished) {
            throw new CancellationException("the server is stopping");
        }
        stopListening();
        listener = new HttpListener(new InetSocketAddress(InetAddress.getByName(address), port), mostBodyBytes, site);
        return listener.port();
    }

    @Override
    public synchronized void close() {
        stopListening();
        standings.follow(List.of(), List.of());
    }

    /** For good, since a command that is still on its way could open the port again. */
    public synchronized void finish() {
        isFinished = true;
        close();
    }

    private void stopListening() {
        if (listener != null) {
            listener.close();
            listener = null;
        }
    }

    @Override
    public void follow(String[] players, String[] permissions) {
        standings.follow(Stream.of(players).map(UUID::fromString).toList(), List.of(permissions));
        mainThread.execute(standings::read);
    }

    @Override
    public String standing(String player) {
        Standings.Standing standing = standings.of(UUID.fromString(player));
        return standing == null ? null : Json.write(standing);
    }
}
