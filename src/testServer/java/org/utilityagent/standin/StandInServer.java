package org.utilityagent.standin;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import net.kyori.adventure.text.Component;
import org.bukkit.OfflinePlayer;
import org.bukkit.Server;
import org.bukkit.ServerTickManager;
import org.bukkit.UnsafeValues;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;
import org.bukkit.command.CommandSender;
import org.bukkit.command.ConsoleCommandSender;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;
import org.bukkit.scheduler.BukkitScheduler;
import org.bukkit.structure.StructureManager;

/** Ties the parts together, and runs a tick. */
final class StandInServer implements Server {
    final Permissions permissions = new Permissions();

    private final Sandbox sandbox;
    private final String version;
    private final Worlds worlds;
    private final Scheduler scheduler;
    private final Events events;
    private final Commands commands;
    private final Storage storage;
    private long[] lastTick = {0, 0};

    StandInServer(Sandbox sandbox) {
        this.sandbox = sandbox;
        JsonObject about = sandbox.ask("about").getAsJsonObject();
        version = about.get("version").getAsString();
        scheduler = new Scheduler(sandbox.meter);
        events = new Events(sandbox);
        worlds = new Worlds(sandbox, events, permissions);
        worlds.keep(about.get("worlds"));
        commands = new Commands(sandbox, worlds, events, version);
        storage = new Storage(sandbox, worlds, version);
    }

    static boolean isAtLeast(String version, String other) {
        Function<String, int[]> numbers = text ->
                Arrays.stream(text.split("\\.")).mapToInt(Integer::parseInt).toArray();
        return Arrays.compare(numbers.apply(version), numbers.apply(other)) >= 0;
    }

    /** Returns false when it is time to stop. */
    boolean tick(Runnable reloadPlugins) {
        JsonObject tick = sandbox.ask("tick", lastTick[0], lastTick[1]).getAsJsonObject();
        sandbox.meter.startTick();
        worlds.keep(tick.get("worlds"));
        for (StandInWorld world : worlds.all()) {
            world.view(tick.getAsJsonObject("views").get(world.getName()));
            new GameEvents(world, events)
                    .fire(tick.getAsJsonObject("happenings").get(world.getName()));
        }
        for (JsonElement id : tick.getAsJsonArray("joined")) {
            Map<String, Object> fields = Map.of("player", getPlayer(UUID.fromString(id.getAsString())));
            events.call(GameEvents.filled(PlayerJoinEvent.class, fields), false);
        }
        scheduler.tick();
        worlds.all().forEach(world -> world.tick(tick.get("stalled").getAsBoolean()));
        for (JsonElement typed : tick.getAsJsonArray("typed")) {
            JsonElement player = typed.getAsJsonArray().get(0);
            String line = typed.getAsJsonArray().get(1).getAsString();
            if (player.isJsonNull() && line.matches("(bukkit:)?reload confirm")) {
                reloadPlugins.run();
                continue;
            }
            if (!player.isJsonNull() && player.getAsString().equals("rcon")) {
                typeRemotely(line);
                continue;
            }
            CommandSender sender =
                    player.isJsonNull() ? getConsoleSender() : getPlayer(UUID.fromString(player.getAsString()));
            if (line.endsWith("\t")) {
                sender.sendMessage("Completions: " + commands.complete(sender, line.replace("\t", "")));
            } else {
                commands.type(sender, line);
            }
        }
        lastTick = sandbox.meter.endTick();
        if (tick.get("weigh").getAsBoolean()) {
            sandbox.ask("weight", Meter.weigh());
        }
        if (tick.get("watch").getAsBoolean()) {
            sandbox.ask("at_work", LoadedPlugin.isAtWork());
        }
        return !tick.get("stop").getAsBoolean();
    }

    /** RCON's answer is whatever was sent before the command returned. */
    private void typeRemotely(String line) {
        List<String> answer = new ArrayList<>();
        commands.type(
                new CommandSender() {
                    @Override
                    public void sendMessage(String message) {
                        answer.add(message);
                    }

                    @Override
                    public boolean hasPermission(String permission) {
                        return true;
                    }
                },
                line);
        sandbox.log("(to RCON) " + String.join(" ", answer));
    }

    /** As Paper does for plugins that are disabled. */
    void forgetPlugins() {
        scheduler.clear();
        events.clear();
        worlds.all().forEach(StandInWorld::unload);
    }

    Commands commands() {
        return commands;
    }

    @Override
    public boolean dispatchCommand(CommandSender sender, String line) {
        return commands.dispatch(sender, line);
    }

    @Override
    public CommandSender createCommandSender(Consumer<? super Component> feedback) {
        return Commands.feedbackSender(feedback);
    }

    @Override
    public ConsoleCommandSender getConsoleSender() {
        return sandbox.meter.server(ConsoleCommandSender.class, new ConsoleCommandSender() {
            @Override
            public void sendMessage(String message) {
                sandbox.log(message);
            }

            @Override
            public boolean hasPermission(String permission) {
                return true;
            }
        });
    }

    @Override
    public World getWorld(UUID id) {
        return worlds.all().stream()
                .filter(world -> world.getUID().equals(id))
                .map(StandInWorld::api)
                .findAny()
                .orElse(null);
    }

    @Override
    public List<World> getWorlds() {
        return worlds.all().stream().map(StandInWorld::api).toList();
    }

    @Override
    public Entity getEntity(UUID id) {
        return worlds.all().stream()
                .flatMap(world -> world.visible(world.sandbox.ask("entity", id)).stream())
                .findAny()
                .orElse(null);
    }

    /** Unlike {@link #getEntity}, it also finds a player who is on the death screen. */
    @Override
    public Player getPlayer(UUID id) {
        return getOnlinePlayers().stream()
                .filter(player -> player.getUniqueId().equals(id))
                .findAny()
                .orElse(null);
    }

    @Override
    public OfflinePlayer getOfflinePlayer(UUID id) {
        sandbox.requireMainThread("player lookup");
        return new OfflinePlayer() {
            @Override
            public boolean isOp() {
                return sandbox.ask("is_operator", id).getAsBoolean();
            }

            @Override
            public boolean isBanned() {
                return sandbox.ask("is_banned", id).getAsBoolean();
            }
        };
    }

    @Override
    public Collection<? extends Player> getOnlinePlayers() {
        return worlds.all().stream()
                .flatMap(world -> world.getPlayers().stream())
                .toList();
    }

    @Override
    public BukkitScheduler getScheduler() {
        return scheduler;
    }

    @Override
    public PluginManager getPluginManager() {
        return events;
    }

    @Override
    public String getName() {
        return "stand-in";
    }

    @Override
    public String getVersion() {
        return "for Paper " + version;
    }

    @Override
    public ServerTickManager getServerTickManager() {
        return sandbox.meter.server(ServerTickManager.class, new TickManager(sandbox));
    }

    @Override
    public boolean isPaused() {
        return sandbox.ask("is_paused").getAsBoolean();
    }

    @Override
    public void allowPausing(Plugin plugin, boolean allowed) {
        sandbox.ask("allow_pausing", allowed);
    }

    @Override
    public String getMinecraftVersion() {
        return version;
    }

    @Override
    public BlockData createBlockData(String text) {
        JsonElement state = worlds.all().get(0).sandbox.ask("parse_block", text);
        if (state.isJsonNull()) {
            throw new IllegalArgumentException("Could not parse data: " + text);
        }
        return new Snapshot.State(state.getAsString());
    }

    @Override
    public StructureManager getStructureManager() {
        return sandbox.meter.server(StructureManager.class, storage);
    }

    @Override
    public UnsafeValues getUnsafe() {
        return sandbox.meter.server(UnsafeValues.class, storage);
    }
}
