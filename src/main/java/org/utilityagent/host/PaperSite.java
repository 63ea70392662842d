package org.utilityagent.host;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.utilityagent.api.Site;
import org.utilityagent.world.BlockCopy;
import org.utilityagent.world.ChunkTickets;
import org.utilityagent.world.Dispatcher;
import org.utilityagent.world.Editor;
import org.utilityagent.world.EntityInfo;
import org.utilityagent.world.Region;

/** Hops to the main thread for each read or change, and turns what it gets into JSON on the caller's thread. */
final class PaperSite implements Site {
    private static final long LOAD_SECONDS = 60;

    private record Clock(long fullTime, long gameTime) {}

    private final Plugin plugin;
    private final String name;
    private final Region region;
    private final ChunkTickets tickets;
    private final Dispatcher dispatcher;
    private final Editor editor;
    private final Consumer<String> agent;
    private final MainThread main;
    private final Worker worker;
    private volatile DawnWatch watch;
    private volatile boolean closed;

    PaperSite(
            Plugin plugin,
            String name,
            Region region,
            ChunkTickets tickets,
            Dispatcher dispatcher,
            Consumer<String> agent) {
        this.plugin = plugin;
        this.name = name;
        this.region = region;
        this.tickets = tickets;
        this.dispatcher = dispatcher;
        this.agent = agent;
        editor = new Editor(region, dispatcher);
        main = new MainThread(plugin);
        worker = new Worker(plugin, name);
    }

    Worker worker() {
        return worker;
    }

    /** Called on the main thread, once a second. */
    void readClock() {
        if (watch == null || closed || !region.isWorldLoaded()) {
            return;
        }
        World world = region.world();
        switch (watch.read(world.getFullTime(), world.getGameTime(), worker.isBusy())) {
            case DAWN -> submit(Json.write(Map.of("type", "dawn", "village", name)));
            case FROZEN -> submit(Json.write(Map.of("type", "frozen", "village", name)));
            case NONE -> {}
        }
    }

    @Override
    public void watchForDawn(long fullTime, long gameTime, long minimumGap) {
        awaitChunks();
        watch = new DawnWatch(fullTime, gameTime, minimumGap);
    }

    @Override
    public void submit(String event) {
        worker.submit(() -> {
            if (!isClosed()) {
                agent.accept(event);
            }
        });
    }

    @Override
    public boolean isBusy() {
        return worker.isBusy();
    }

    @Override
    public boolean isClosed() {
        return closed || !plugin.isEnabled();
    }

    @Override
    public String clock() {
        return Json.write(call(
                () -> new Clock(region.world().getFullTime(), region.world().getGameTime())));
    }

    @Override
    public String blocks() {
        awaitChunks();
        return Json.write(
                call(() -> new BlockCopy(region.world(), region.box())).toGrid());
    }

    @Override
    public String entities() {
        awaitChunks();
        return Json.write(call(() -> EntityInfo.around(region)));
    }

    @Override
    public String ask(String commands) {
        List<String> lines = List.of(Json.read(commands, String[].class));
        return Json.write(call(
                () -> lines.stream().map(line -> dispatcher.run(region, line)).toList()));
    }

    @Override
    public String capture(String scope) {
        Editor.Scope wanted = Json.read(scope, Editor.Scope.class);
        return Json.write(call(() -> editor.capture(wanted)));
    }

    @Override
    public String apply(String scope, String fingerprint, String edits) {
        Editor.Scope wanted = Json.read(scope, Editor.Scope.class);
        List<Editor.Edit> steps = List.of(Json.read(edits, Editor.Edit[].class));
        Optional<Editor.Receipt> receipt = call(() -> editor.apply(wanted, fingerprint, steps));
        return receipt.map(Json::write).orElse(null);
    }

    @Override
    public void close() {
        closed = true;
        worker.finish();
        main.run(() -> tickets.release(region));
    }

    /** Entities in a chunk that is not loaded are silently left out, which would look like a massacre. */
    private void awaitChunks() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LOAD_SECONDS);
        CompletableFuture<Void> held = call(() -> tickets.hold(region));
        while (!call(() -> held.isDone() && tickets.areTicking(region))) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("the village's chunks did not load in " + LOAD_SECONDS + " s");
            }
        }
        held.join();
    }

    private <T> T call(Callable<T> work) {
        return main.call(() -> {
            if (closed) {
                throw new CancellationException("the agent was stopped");
            }
            return work.call();
        });
    }
}
