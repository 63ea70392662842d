package org.utilityagent.standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.bukkit.Chunk;
import org.bukkit.ChunkSnapshot;
import org.bukkit.Difficulty;
import org.bukkit.Location;
import org.bukkit.NamespacedKey;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.bukkit.util.BoundingBox;

/** The sandbox's world, behind Paper's chunk loading: what is not loaded cannot be seen. */
final class StandInWorld implements World {
    private static final UUID MAIN_ID = UUID.fromString("00000000-0000-4000-8000-000000000001");
    private static final String MAIN = "world";
    private static final int TICKS_TO_LOAD = 2;
    private static final int TICKS_UNTIL_ENTITIES = 3;

    private record Position(int x, int z) {}

    private record Load(Position at, long due, CompletableFuture<Chunk> result) {}

    final Sandbox sandbox;
    final Permissions permissions;
    final Worlds worlds;

    private final String name;
    private final UUID id;
    private final int minY;
    private final int maxY;
    private final Set<Position> loaded = new HashSet<>();
    private final Map<Position, Long> ticketedSince = new HashMap<>();
    private final Set<Position> inView = new HashSet<>();
    private final Queue<Load> loading = new ArrayDeque<>();
    private final Map<Position, Snapshot> snapshots = new HashMap<>();
    private final World api;
    private long ticks;

    StandInWorld(Sandbox sandbox, String name, Permissions permissions, Worlds worlds) {
        this.sandbox = sandbox;
        this.name = name;
        this.permissions = permissions;
        this.worlds = worlds;
        id = name.equals(MAIN) ? MAIN_ID : UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
        JsonObject about = sandbox.ask("about").getAsJsonObject();
        minY = about.get("min_y").getAsInt();
        maxY = about.get("max_y").getAsInt();
        api = sandbox.meter.server(World.class, this);
    }

    /** The world as a plugin gets it. */
    World api() {
        return api;
    }

    /** On a server that is stalled, chunks make no progress toward being loaded. */
    void tick(boolean stalled) {
        ticks += stalled ? 0 : 1;
        loaded.removeIf(at -> !ticketedSince.containsKey(at) && !inView.contains(at));
        while (!loading.isEmpty() && loading.peek().due() <= ticks) {
            Load load = loading.remove();
            Chunk chunk =
                    exists(load.at()) ? getChunkAt(load.at().x(), load.at().z()) : null;
            sandbox.meter.plugin(() -> load.result().complete(chunk));
        }
    }

    /** The chunks that players keep loaded, or null if they are the same as in the last tick. */
    void view(JsonElement chunks) {
        if (!chunks.isJsonNull()) {
            inView.clear();
            for (JsonElement at : chunks.getAsJsonArray()) {
                JsonArray parts = at.getAsJsonArray();
                inView.add(new Position(parts.get(0).getAsInt(), parts.get(1).getAsInt()));
            }
            loaded.addAll(inView);
        }
    }

    /** Loads that were under way never finish. */
    void unload() {
        loading.clear();
        loaded.clear();
        ticketedSince.clear();
    }

    List<List<Integer>> loadedChunks() {
        return loaded.stream().map(at -> List.of(at.x(), at.z())).toList();
    }

    /** Those of the sandbox's entities that Paper would show. */
    List<Entity> visible(JsonElement entities) {
        return entities.getAsJsonArray().asList().stream()
                .map(entity -> StandInEntity.of(sandbox, this, entity.getAsJsonObject()))
                .filter(entity -> entity instanceof Player || showsEntities(entity.getLocation()))
                .toList();
    }

    /** A chunk ticks its entities only once its neighbors are full, and a full chunk shows its own (Visibility). */
    private boolean showsEntities(Location place) {
        int x = (int) Math.floor(place.getX()) >> 4;
        int z = (int) Math.floor(place.getZ()) >> 4;
        return isChunkLoaded(x, z)
                || ticketedSince.keySet().stream()
                        .anyMatch(it -> Math.abs(it.x() - x) <= 1 && Math.abs(it.z() - z) <= 1 && ticksEntities(it));
    }

    private boolean ticksEntities(Position chunk) {
        return ticks - ticketedSince.getOrDefault(chunk, ticks) >= TICKS_UNTIL_ENTITIES;
    }

    private boolean exists(Position at) {
        return sandbox.ask("has_chunk", at.x(), at.z()).getAsBoolean();
    }

    @Override
    public NamespacedKey getKey() {
        return new NamespacedKey(
                "minecraft",
                name.equals(MAIN) ? "overworld" : name.toLowerCase(Locale.ROOT).replace(' ', '_'));
    }

    @Override
    public UUID getUID() {
        return id;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public long getFullTime() {
        return sandbox.ask("full_time").getAsLong();
    }

    @Override
    public long getGameTime() {
        return sandbox.ask("game_time").getAsLong();
    }

    @Override
    public boolean isFixedTime() {
        return false;
    }

    @Override
    public Location getSpawnLocation() {
        JsonArray at = sandbox.ask("spawn_point").getAsJsonArray();
        return new Location(
                api, at.get(0).getAsInt(), at.get(1).getAsInt(), at.get(2).getAsInt());
    }

    @Override
    public List<Player> getPlayers() {
        return visible(sandbox.ask("players")).stream().map(Player.class::cast).toList();
    }

    @Override
    public Difficulty getDifficulty() {
        return Difficulty.valueOf(sandbox.ask("difficulty").getAsString().toUpperCase(Locale.ROOT));
    }

    @Override
    public int getMinHeight() {
        return minY;
    }

    @Override
    public int getMaxHeight() {
        return maxY + 1;
    }

    @Override
    public Block getBlockAt(int x, int y, int z) {
        return sandbox.meter.server(Block.class, new StandInBlock(sandbox, this, x, y, z));
    }

    @Override
    public boolean isChunkLoaded(int x, int z) {
        sandbox.requireMainThread("chunk check");
        return loaded.contains(new Position(x, z));
    }

    /** Paper would generate a missing chunk here. The sandbox cannot, and a plugin of ours never should. */
    @Override
    public Chunk getChunkAt(int x, int z) {
        Position at = new Position(x, z);
        if (!isChunkLoaded(x, z) && !exists(at)) {
            throw new IllegalStateException("This would generate chunk " + x + ", " + z + " on the main thread");
        }
        loaded.add(at);
        return sandbox.meter.server(Chunk.class, new LoadedChunk(at));
    }

    @Override
    public CompletableFuture<Chunk> getChunkAtAsync(int x, int z, boolean generate) {
        if (isChunkLoaded(x, z)) {
            return CompletableFuture.completedFuture(getChunkAt(x, z));
        }
        if (generate) {
            throw new UnsupportedOperationException("The sandbox cannot generate chunks");
        }
        Load load = new Load(new Position(x, z), ticks + TICKS_TO_LOAD, new CompletableFuture<>());
        loading.add(load);
        return load.result();
    }

    @Override
    public boolean addPluginChunkTicket(int x, int z, Plugin plugin) {
        if (!plugin.isEnabled()) {
            throw new IllegalArgumentException("plugin is not enabled");
        }
        getChunkAt(x, z);
        sandbox.ask("note_ticket", x, z, true);
        return ticketedSince.putIfAbsent(new Position(x, z), ticks) == null;
    }

    @Override
    public boolean removePluginChunkTicket(int x, int z, Plugin plugin) {
        sandbox.ask("note_ticket", x, z, false);
        return ticketedSince.remove(new Position(x, z)) != null;
    }

    @Override
    public Collection<Entity> getNearbyEntities(BoundingBox box) {
        return visible(sandbox.ask(
                "entities", box.getMinX(), box.getMinY(), box.getMinZ(), box.getMaxX(), box.getMaxY(), box.getMaxZ()));
    }

    private final class LoadedChunk implements Chunk {
        private final Position at;

        LoadedChunk(Position at) {
            this.at = at;
        }

        @Override
        public ChunkSnapshot getChunkSnapshot(boolean maxBlockY, boolean biome, boolean biomeTempRain, boolean light) {
            if (light) {
                return new Snapshot(sandbox.ask("lit_chunk", at.x(), at.z()).getAsJsonObject(), minY);
            }
            Snapshot known = snapshots.get(at);
            JsonElement newer = sandbox.ask("chunk", at.x(), at.z(), known == null ? -1 : known.revision());
            if (!newer.isJsonNull()) {
                snapshots.put(at, new Snapshot(newer.getAsJsonObject(), minY));
            }
            return snapshots.get(at);
        }

        @Override
        public LoadLevel getLoadLevel() {
            if (!isChunkLoaded(at.x(), at.z())) {
                return LoadLevel.UNLOADED;
            }
            return ticksEntities(at) ? LoadLevel.ENTITY_TICKING : LoadLevel.BORDER;
        }

        @Override
        public Collection<BlockState> getTileEntities(Predicate<? super Block> wanted, boolean copies) {
            return sandbox.ask("block_entities", at.x(), at.z()).getAsJsonArray().asList().stream()
                    .map(position -> StandInBlock.at(sandbox, StandInWorld.this, position))
                    .filter(wanted)
                    .map(StandInBlock::state)
                    .toList();
        }
    }
}
