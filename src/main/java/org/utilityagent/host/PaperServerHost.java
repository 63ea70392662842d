package org.utilityagent.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import net.kyori.adventure.text.Component;
import org.bukkit.Server;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.utilityagent.api.Agent;
import org.utilityagent.api.PlayerHost;
import org.utilityagent.api.ServerHost;
import org.utilityagent.api.VillageHost;
import org.utilityagent.api.WebHost;
import org.utilityagent.neighbors.Neighbors;
import org.utilityagent.players.Chat;
import org.utilityagent.players.PaperPlayerHost;
import org.utilityagent.web.PaperWebHost;
import org.utilityagent.world.Box;
import org.utilityagent.world.Census;
import org.utilityagent.world.ChunkTickets;
import org.utilityagent.world.Dispatcher;
import org.utilityagent.world.EventRecorder;
import org.utilityagent.world.Region;

/** Owns the threads and the villages, and carries events to whichever agent is attached. */
public final class PaperServerHost implements ServerHost {
    private static final String NOTIFY = "utilityagent.notify";
    private static final String PREFIX = "§8[UtilityAgent]§r ";
    private static final long SHUTDOWN_MILLIS = 1_200;
    private static final int TICKS_PER_SECOND = 20;

    private final Plugin plugin;
    private final Server server;
    private final MainThread main;
    private final Worker control;
    private final ChunkTickets tickets;
    private final Dispatcher dispatcher;
    private final Sprint sprint;
    private final Neighbors neighbors;
    private final PaperPlayerHost players;
    private final Map<String, Worker> lanes = new ConcurrentHashMap<>();
    private final EventRecorder recorder = new EventRecorder();
    private final PaperWebHost web;
    private final Set<PaperVillageHost> villages = ConcurrentHashMap.newKeySet();
    private final Lookout lookout = new Lookout();
    private final Runnable tellLookout = this::tellLookout;
    private final AtomicLong moments = new AtomicLong();
    private volatile Agent agent;
    private volatile Verbs verbs = new Verbs(List.of());
    private long ticks;

    public PaperServerHost(Plugin plugin) {
        this.plugin = plugin;
        server = plugin.getServer();
        main = new MainThread(plugin);
        control = new Worker(plugin, "control");
        lanes.put("control", control);
        sprint = new Sprint(server);
        neighbors = new Neighbors(plugin);
        web = new PaperWebHost(server, main::run);
        tickets = new ChunkTickets(plugin);
        dispatcher = new Dispatcher(server);
        server.getPluginManager().registerEvents(dispatcher, plugin);
        server.getPluginManager().registerEvents(recorder, plugin);
        server.getPluginManager()
                .registerEvents(new WorldWatch(event -> control.submit(() -> send(Json.write(event)))), plugin);
        players = new PaperPlayerHost(server, main::call, event -> control.submit(() -> send(Json.write(event))));
        server.getPluginManager().registerEvents(players, plugin);
        server.getScheduler().runTaskTimer(plugin, this::tick, 1, 1);
        control.submit(() -> Preloader.loadAll(neighbors.names()));
    }

    private void tick() {
        sprint.tick();
        web.tick();
        int backlog = main.backlog();
        // Before any work too, so that a minute is noticed before any commands that are later than it.
        if (++ticks % TICKS_PER_SECOND == 0 || backlog > 0) {
            Map<UUID, PaperVillageHost.Clock> clocks = new HashMap<>();
            for (PaperVillageHost village : villages) {
                village.readClock(clocks);
            }
        }
        if (lookout.isDue(control.isBusy())) {
            control.submit(tellLookout);
        }
        main.work(backlog);
        players.tick();
    }

    private void tellLookout() {
        send(Json.write(Map.of("type", "lookout")));
    }

    /** Starts an interpreter on the control thread, so commands typed meanwhile wait their turn behind it. */
    public void boot(Runnable interpreter) {
        control.submit(interpreter);
    }

    public void command(CommandSender sender, Map<String, Object> event) {
        event.put("at", moments.incrementAndGet());
        if (agent == null) {
            sender.sendMessage(
                    control.isBusy()
                            ? "UtilityAgent is still starting. Your command will run in a few seconds."
                            : "UtilityAgent's Python is not running. The server log says why.");
        }
        // The verbs may not have been declared yet, so permissions are read when the command's turn comes.
        control.submit(new Typed(sender, event));
    }

    /** A class, since a lambda's first use would hold the main thread for milliseconds. */
    private final class Typed implements Runnable {
        private final CommandSender sender;
        private final Map<String, Object> event;
        /** An agent that is starting has not queued its "attached" event yet, so the command goes round once more. */
        private boolean isEarly = agent == null;

        Typed(CommandSender sender, Map<String, Object> event) {
            this.sender = sender;
            this.event = event;
        }

        @Override
        public void run() {
            if (isEarly) {
                isEarly = false;
                control.submit(this);
                return;
            }
            event.put("permitted", main.call(() -> verbs.permitted(sender)));
            send(Json.write(event));
        }
    }

    public Verbs verbs() {
        return verbs;
    }

    /** Gives each worker a moment to record that its day was cut short. */
    public void shutDown() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SHUTDOWN_MILLIS);
        sprint.stop();
        web.finish();
        lanes.values().forEach(Worker::finish);
        villages.forEach(PaperVillageHost::finish);
        villages.forEach(village -> village.worker().await(deadline));
        if (agent != null) {
            control.await(deadline);
        }
        villages.forEach(PaperVillageHost::sweepLast);
        neighbors.close();
    }

    @Override
    public void attach(Agent newAgent) {
        detach();
        control.submit(() -> newAgent.handle(Json.write(Map.of("type", "attached"))));
        agent = newAgent;
    }

    @Override
    public void detach() {
        boolean wasAttached = agent != null;
        agent = null;
        lookout.turn(false);
        web.close();
        villages.forEach(VillageHost::close);
        if (wasAttached) {
            sprint(0);
            keepAwake(false);
        }
    }

    @Override
    public void declare(String table) {
        verbs = Json.read(table, Verbs.class);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void submit(String lane, Runnable job) {
        Agent owner = agent;
        lanes.computeIfAbsent(lane, name -> new Worker(plugin, name)).submit(() -> {
            if (agent == owner) {
                job.run();
            }
        });
    }

    @Override
    public String folder() {
        return plugin.getDataFolder().getAbsolutePath();
    }

    @Override
    public String describe() {
        return Json.write(main.call(() -> ServerInfo.of(server)));
    }

    @Override
    public String[] neighbors() {
        return neighbors.names().toArray(String[]::new);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void publish(String placeholders) {
        neighbors.publish(Json.read(placeholders, Map.class));
    }

    @Override
    public VillageHost open(String name, String worldId, String box) {
        Region region = new Region(server, UUID.fromString(worldId), Box.of(Json.read(box, int[].class)));
        // A village stays with the agent that opened it, which so hears its last news even after a detach.
        PaperVillageHost village = new PaperVillageHost(
                plugin, name, region, main, tickets, dispatcher, recorder, sprint, neighbors, agent::handle);
        villages.removeIf(old -> old.worker().isFinished());
        villages.add(village);
        return village;
    }

    @Override
    public PlayerHost players() {
        return players;
    }

    @Override
    public void keepLookout(boolean on) {
        lookout.turn(on);
    }

    @Override
    public String whereabouts() {
        return Json.write(main.call(() -> Lookout.players(server)));
    }

    @Override
    public String meetingPoints(String worldId, String box) {
        Region region = new Region(server, UUID.fromString(worldId), Box.of(Json.read(box, int[].class)));
        return Json.write(main.call(() -> Census.meetingPoints(region)));
    }

    @Override
    public void sprint(int length) {
        main.run(() -> sprint.run(length));
    }

    @Override
    public WebHost web() {
        return web;
    }

    @Override
    public long takeLongestTick() {
        return main.takeLongestNanos();
    }

    @Override
    public void keepAwake(boolean awake) {
        main.run(() -> server.allowPausing(plugin, !awake));
    }

    @Override
    public void reply(String caller, String[] lines) {
        List<Component> components = Chat.components("", lines);
        main.run(() -> send(caller, lines, components));
    }

    private void send(String caller, String[] lines, List<Component> components) {
        Player player = caller.equals("console") ? null : server.getPlayer(UUID.fromString(caller));
        if (player != null) {
            PaperPlayerHost.send(player, components);
            return;
        }
        for (String line : lines) {
            server.getConsoleSender().sendMessage(Chat.withoutButtons(line));
        }
    }

    @Override
    public void announce(String[] lines) {
        log(lines);
        List<Component> components = Chat.components(PREFIX, lines);
        main.run(() -> tellAdmins(components));
    }

    private void log(String[] lines) {
        for (String line : lines) {
            plugin.getLogger().info(Chat.plain(line));
        }
    }

    private List<Player> tellAdmins(List<Component> lines) {
        List<Player> admins = new ArrayList<>();
        for (Player player : server.getOnlinePlayers()) {
            if (player.hasPermission(NOTIFY)) {
                admins.add(player);
                PaperPlayerHost.send(player, lines);
            }
        }
        return admins;
    }

    @Override
    public String show(String caller, String[] lines) {
        List<String> to = new ArrayList<>(List.of(caller == null ? "console" : caller));
        List<Component> components = Chat.components(caller == null ? PREFIX : "", lines);
        return Json.write(main.call(() -> {
            if (caller != null) {
                send(caller, lines, components);
            } else {
                log(lines);
                for (Player admin : tellAdmins(components)) {
                    to.add(admin.getUniqueId().toString());
                }
            }
            return Map.of("to", to, "at", moments.incrementAndGet());
        }));
    }

    @Override
    public void warn(String text) {
        plugin.getLogger().warning(text);
    }

    private void send(String event) {
        Agent current = agent;
        if (current != null) {
            current.handle(event);
        }
    }
}
