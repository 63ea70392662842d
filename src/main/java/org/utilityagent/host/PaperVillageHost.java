package org.utilityagent.host;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bukkit.World;
import org.bukkit.event.Event;
import org.bukkit.plugin.Plugin;
import org.utilityagent.api.VillageHost;
import org.utilityagent.event.VillageActEvent;
import org.utilityagent.event.VillageDawnEvent;
import org.utilityagent.neighbors.Neighbors;
import org.utilityagent.world.BlockCopy;
import org.utilityagent.world.Box;
import org.utilityagent.world.Census;
import org.utilityagent.world.ChunkTickets;
import org.utilityagent.world.Contents;
import org.utilityagent.world.Dispatcher;
import org.utilityagent.world.Editor;
import org.utilityagent.world.EventLog;
import org.utilityagent.world.EventRecorder;
import org.utilityagent.world.Litter;
import org.utilityagent.world.Region;

/** Hops to the main thread for each read or change, and turns what it gets into text on the caller's thread. */
final class PaperVillageHost implements VillageHost {
    private static final long MINUTE = 1_200;
    /** Loads that begin together end together, in callbacks that no budget can put off. */
    private static final int LOADS_AT_ONCE = 12;

    record Clock(long fullTime, long gameTime) {
        static Clock of(World world) {
            return new Clock(world.getFullTime(), world.getGameTime());
        }
    }

    private record RollCall(Census entities, boolean playerNear, String difficulty, EventLog.News news) {}

    private final Plugin plugin;
    private final String name;
    private final Region region;
    private final MainThread main;
    private final ChunkTickets tickets;
    private final Dispatcher dispatcher;
    private final EventRecorder recorder;
    private final Sprint sprint;
    private final Neighbors neighbors;
    private final Consumer<String> agent;
    private final Editor editor;
    private final EventLog eventLog;
    private final Sampler sampler;
    private final Worker worker;
    private final Runnable tellDawn;
    private final Runnable tellFrozen;
    private final Runnable tellMinute;
    private final String lastNews;
    private volatile List<Box.ChunkPosition> held;
    private volatile DawnWatch watch;
    private volatile Editor.Capture captured;
    private volatile boolean closed;
    private volatile long clockShift;
    private volatile Litter litter;
    private long minute;

    PaperVillageHost(
            Plugin plugin,
            String name,
            Region region,
            MainThread main,
            ChunkTickets tickets,
            Dispatcher dispatcher,
            EventRecorder recorder,
            Sprint sprint,
            Neighbors neighbors,
            Consumer<String> agent) {
        this.plugin = plugin;
        this.name = name;
        this.region = region;
        this.main = main;
        this.tickets = tickets;
        this.dispatcher = dispatcher;
        this.recorder = recorder;
        this.sprint = sprint;
        this.neighbors = neighbors;
        this.agent = agent;
        held = region.chunks();
        editor = new Editor(region, dispatcher);
        eventLog = new EventLog(region);
        sampler = new Sampler(region, main, tickets, eventLog);
        worker = new Worker(plugin, name);
        tellDawn = delivery(event("dawn", name));
        tellFrozen = delivery(event("frozen", name));
        tellMinute = delivery(event("minute", name));
        lastNews = event("closing", name);
    }

    private static String event(String type, String village) {
        return Json.write(Map.of("type", type, "village", village));
    }

    private Runnable delivery(String event) {
        return unlessClosed(() -> agent.accept(event));
    }

    private Runnable unlessClosed(Runnable job) {
        return () -> {
            if (!isClosed()) {
                job.run();
            }
        };
    }

    Worker worker() {
        return worker;
    }

    /** Called on the main thread, at least once a second. The clocks are those of the worlds that were read in this tick. */
    void readClock(Map<UUID, Clock> clocks) {
        if (watch == null || closed || !(clocks.containsKey(region.worldId()) || region.isWorldLoaded())) {
            return;
        }
        if (!clocks.containsKey(region.worldId())) {
            clocks.put(region.worldId(), Clock.of(region.world()));
        }
        Clock clock = clocks.get(region.worldId());
        long gameTime = clock.gameTime();
        boolean busy = worker.isBusy();
        if (gameTime / MINUTE != minute) {
            minute = gameTime / MINUTE;
            sampler.begin(gameTime);
            worker.submit(tellMinute);
        }
        DawnWatch.Signal signal = watch.read(clock.fullTime() + clockShift, gameTime, busy);
        if (signal != DawnWatch.Signal.NONE) {
            sprint.stop(); // By the time that the worker could ask, the morning would be gone.
            worker.submit(signal == DawnWatch.Signal.DAWN ? tellDawn : tellFrozen);
        }
    }

    @Override
    public void watchForDawn(long fullTime, long gameTime, long minimumGap) {
        // Villagers in the outskirts are counted, and would stand frozen in a chunk that is loaded but not held.
        held = region.chunksWithOutskirts();
        whenLoaded(() -> {
            minute = region.world().getGameTime() / MINUTE;
            watch = new DawnWatch(fullTime, gameTime, minimumGap);
            recorder.add(eventLog);
            return true;
        });
    }

    @Override
    public void shiftClock(long ticks) {
        clockShift = ticks;
    }

    @Override
    public void submit(Runnable job) {
        worker.submit(unlessClosed(job));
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
        return Json.write(call(() -> Clock.of(region.world())));
    }

    @Override
    public boolean isExplored() {
        return each(ChunkTickets.touchedBy(region), chunk -> ChunkTickets.find(region, chunk)).stream()
                .allMatch(load -> main.await(load.copy().completeOnTimeout(null, 1, TimeUnit.MINUTES)) != null);
    }

    @Override
    public String[] blocks() {
        BlockCopy copy = whenLoaded(() -> new BlockCopy(region.world(), region.box(), true));
        each(region.chunks(), chunk -> copy.add(region.world(), chunk));
        BlockCopy.Grid grid = copy.toGrid();
        return new String[] {
            Json.write(Map.of("box", grid.box(), "palette", grid.palette())), grid.cells(), copy.light()
        };
    }

    @Override
    public String entities() {
        Census census = whenLoaded(() -> Census.around(region));
        return written(census, census);
    }

    @Override
    public String rollCall() {
        RollCall rollCall = whenLoaded(() -> new RollCall(
                Census.withOutskirts(region),
                region.isPlayerNear(),
                region.world().getDifficulty().name().toLowerCase(Locale.ROOT),
                eventLog.drain()));
        return written(rollCall, rollCall.entities());
    }

    /** First reads the rest of the census that the reply holds. */
    private String written(Object reply, Census census) {
        each(census.entries(), entry -> {
            entry.run();
            return true;
        });
        return Json.write(reply);
    }

    @Override
    public String news() {
        try {
            while (sampler.isBusy()) {
                main.run(() -> {});
            }
        } catch (CancellationException stopping) {
            // That sample is lost, but the events are not.
        }
        return Json.write(eventLog.drain());
    }

    @Override
    public String ask(String commands) {
        return Json.write(each(List.of(Json.read(commands, String[].class)), line -> dispatcher.run(region, line)));
    }

    @Override
    public String capture(String scope) {
        Editor.Scope wanted = Json.read(scope, Editor.Scope.class);
        Editor.Capture capture = callLarge(() -> editor.capture(wanted));
        captured = capture;
        return written(capture, capture.entities());
    }

    @Override
    public String apply(String scope, String fingerprint, String edits) {
        Editor.Scope wanted = Json.read(scope, Editor.Scope.class);
        List<Editor.Edit> steps = List.of(Json.read(edits, Editor.Edit[].class));
        Editor.Capture before = captured;
        Optional<Editor.Receipt> receipt = callLarge(() -> {
            neighbors.edits().beforeEdit(region, before);
            return editor.apply(wanted, fingerprint, steps);
        });
        // Not this village's `each`, since an edit that was made is logged even if the village has just been closed.
        receipt.ifPresent(it -> neighbors.edits().afterEdit(region, before.blocks(), it.blocks(), main::each));
        return receipt.map(Json::write).orElse(null);
    }

    @Override
    public String claims() {
        return Json.write(neighbors.claims().claimsIn(region, this::each));
    }

    @Override
    public String checkNeighbor(String neighbor) {
        return neighbors.check(neighbor, region, this::each);
    }

    @Override
    public boolean areAlike(String contents, String other) {
        return call(() -> Contents.areAlike(plugin.getServer(), contents, other));
    }

    @Override
    public void tellDawn(int day, double utility) {
        call(() -> fired(new VillageDawnEvent(name, region.middle(), day, utility)));
    }

    @Override
    public boolean mayAct(int day, String plan, String[] commands) {
        return !call(() -> fired(new VillageActEvent(name, region.middle(), day, plan, List.of(commands))))
                .isCancelled();
    }

    private <T extends Event> T fired(T event) {
        plugin.getServer().getPluginManager().callEvent(event);
        return event;
    }

    @Override
    public int sweep(String what) {
        Litter wanted = Json.read(what, Litter.class);
        return whenLoaded(() -> wanted.sweep(region));
    }

    @Override
    public void sweepAtClose(String what) {
        litter = Json.read(what, Litter.class);
    }

    /** Called on the main thread. */
    void sweepLast() {
        Litter last = litter;
        litter = null;
        if (last != null && region.isWorldLoaded()) {
            last.sweep(region);
        }
    }

    @Override
    public void close() {
        closed = true;
        finish();
        main.callLarge(() -> {
            try {
                sweepLast();
            } finally {
                tickets.release(region);
            }
            return true;
        });
    }

    /** The worker's last job is to save what has happened since the last minute. */
    void finish() {
        recorder.remove(eventLog);
        if (watch != null) {
            worker.submit(() -> agent.accept(lastNews));
        }
        worker.finish();
    }

    /**
     * Does the work in a tick in which every chunk is loaded. Entities in one that is not are silently left out, which
     * would look like a massacre. A sample that has been begun is finished first, so that it is among the news.
     */
    private <T> T whenLoaded(Callable<T> work) {
        List<Box.ChunkPosition> unheld = callLarge(() -> tickets.unheld(region, held));
        List<CompletableFuture<Void>> loads = new ArrayList<>();
        for (int first = 0; first < unheld.size(); first += LOADS_AT_ONCE) {
            List<Box.ChunkPosition> some = unheld.subList(first, Math.min(unheld.size(), first + LOADS_AT_ONCE));
            loads.addAll(each(some, chunk -> tickets.hold(region, chunk)));
        }
        Callable<Integer> missing = () -> {
            int loading = 0;
            for (CompletableFuture<Void> load : loads) {
                loading += load.isDone() && !load.isCompletedExceptionally() ? 0 : 1;
            }
            return loading + tickets.notTicking(region);
        };
        for (long ticks = 0; ticks < MINUTE; ticks++) {
            T result = callLarge(() -> missing.call() == 0 && !sampler.isBusy() ? work.call() : null);
            if (result != null) {
                return result;
            }
        }
        throw new IllegalStateException(call(missing) + " of the village's " + held.size()
                + " chunks did not load within a minute, so its creatures cannot be counted");
    }

    private <T> T call(Callable<T> work) {
        return main.call(() -> {
            requireOpen();
            return work.call();
        });
    }

    private <T> T callLarge(Callable<T> work) {
        return main.callLarge(() -> {
            requireOpen();
            return work.call();
        });
    }

    private <T, R> List<R> each(Collection<T> items, Function<T, R> work) {
        return main.each(items, item -> {
            requireOpen();
            return work.apply(item);
        });
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException("the agent was stopped");
        }
    }
}
