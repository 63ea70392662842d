package org.utilityagent.standin;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import net.kyori.adventure.text.Component;
import org.bukkit.Server;
import org.bukkit.UnsafeValues;
import org.bukkit.World;
import org.bukkit.block.data.BlockData;
import org.bukkit.command.CommandSender;
import org.bukkit.command.ConsoleCommandSender;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.plugin.PluginManager;
import org.bukkit.scheduler.BukkitScheduler;
import org.bukkit.structure.StructureManager;

/** Ties the parts together, and runs a tick. */
final class StandInServer implements Server {
    private final Sandbox sandbox;
    private final String version;
    private final StandInWorld world;
    private final Scheduler scheduler;
    private final Events events;
    private final Happenings happenings;
    private final Commands commands;
    private final Storage storage;
    private long[] lastTick = {0, 0};

    StandInServer(Sandbox sandbox) {
        this.sandbox = sandbox;
        JsonObject about = sandbox.ask("about").getAsJsonObject();
        version = about.get("version").getAsString();
        world = new StandInWorld(
                sandbox, about.get("min_y").getAsInt(), about.get("max_y").getAsInt());
        scheduler = new Scheduler(sandbox.meter);
        events = new Events(sandbox.meter);
        happenings = new Happenings(sandbox, world, events);
        commands = new Commands(sandbox, world, events, version);
        storage = new Storage(sandbox, world);
    }

    static boolean isAtLeast(String version, String other) {
        Function<String, int[]> numbers = text ->
                Arrays.stream(text.split("\\.")).mapToInt(Integer::parseInt).toArray();
        return Arrays.compare(numbers.apply(version), numbers.apply(other)) >= 0;
    }

    /** Returns false when it is time to stop. */
    boolean tick() {
        JsonObject tick = sandbox.ask("tick", lastTick[0], lastTick[1]).getAsJsonObject();
        sandbox.meter.startTick();
        happenings.fire(tick.get("happenings"));
        scheduler.tick();
        world.tick(tick.get("stalled").getAsBoolean());
        for (JsonElement typed : tick.getAsJsonArray("typed")) {
            JsonElement player = typed.getAsJsonArray().get(0);
            CommandSender sender =
                    player.isJsonNull() ? getConsoleSender() : getEntity(UUID.fromString(player.getAsString()));
            commands.type(sender, typed.getAsJsonArray().get(1).getAsString());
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
        return id.equals(world.getUID()) ? world.api() : null;
    }

    @Override
    public List<World> getWorlds() {
        return List.of(world.api());
    }

    @Override
    public Entity getEntity(UUID id) {
        return world.visible(sandbox.ask("entity", id)).stream().findAny().orElse(null);
    }

    @Override
    public Collection<? extends Player> getOnlinePlayers() {
        return world.getPlayers();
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
    public String getMinecraftVersion() {
        return version;
    }

    @Override
    public BlockData createBlockData(String text) {
        JsonElement state = sandbox.ask("parse_block", text);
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
