package org.utilityagent.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.bukkit.Chunk;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;

/** Keeps regions loaded. A plugin has only one ticket for a chunk, which regions that overlap must share. */
public final class ChunkTickets {
    private final class Holding implements Consumer<Chunk> {
        private final Region region;
        private final Box.ChunkPosition at;

        Holding(Region region, Box.ChunkPosition at) {
            this.region = region;
            this.at = at;
        }

        @Override
        public void accept(Chunk chunk) {
            if (chunk != null && plugin.isEnabled() && held.containsKey(region)) {
                region.world().addPluginChunkTicket(at.x(), at.z(), plugin);
                held.get(region).put(at.key(), at);
                settled.remove(region);
            }
        }
    }

    private static final int GENERATED_AROUND = 2 * 16;

    private final Plugin plugin;
    private final Map<Region, Map<Long, Box.ChunkPosition>> held = new HashMap<>();
    /** Those whose chunks have all been seen to tick. They go on doing so, unless all lose their tickets at once. */
    private final Set<Region> settled = new HashSet<>();

    public ChunkTickets(Plugin plugin) {
        this.plugin = plugin;
    }

    /** A world that was unloaded has lost its tickets, so a chunk that is not loaded is not held. */
    public List<Box.ChunkPosition> unheld(Region region, List<Box.ChunkPosition> wanted) {
        World world = region.world();
        held.putIfAbsent(region, new HashMap<>());
        List<Box.ChunkPosition> chunks = new ArrayList<>();
        for (Box.ChunkPosition at : wanted) {
            if (!held.get(region).containsKey(at.key()) || !world.isChunkLoaded(at.x(), at.z())) {
                chunks.add(at);
            }
        }
        return chunks;
    }

    /**
     * Holds the chunk if it exists. The server then generates any that are missing within two chunks of it. Adding a
     * ticket first would load on the main thread.
     */
    public CompletableFuture<Void> hold(Region region, Box.ChunkPosition at) {
        return find(region, at).thenAccept(new Holding(region, at));
    }

    /** The chunks that holding the region and its outskirts would generate, if any of them were missing. */
    public static List<Box.ChunkPosition> touchedBy(Region region) {
        return region.outskirts().widened(GENERATED_AROUND).chunks();
    }

    /** Null in the end for a chunk that does not exist. It is neither generated nor held. */
    public static CompletableFuture<Chunk> find(Region region, Box.ChunkPosition at) {
        return region.world().getChunkAtAsync(at.x(), at.z(), false);
    }

    public boolean isHeld(Region region) {
        return held.containsKey(region);
    }

    /** How many of the region's held chunks do not show their entities yet. */
    public int notTicking(Region region) {
        World world = region.world();
        int count = 0;
        for (Box.ChunkPosition at : held.get(region).values()) {
            boolean ticking = world.isChunkLoaded(at.x(), at.z())
                    && world.getChunkAt(at.x(), at.z()).getLoadLevel() == Chunk.LoadLevel.ENTITY_TICKING;
            if (ticking && settled.contains(region)) {
                return 0;
            }
            settled.remove(region);
            count += ticking ? 0 : 1;
        }
        if (count == 0) {
            settled.add(region);
        }
        return count;
    }

    private static boolean mayShareChunks(Region region, Region other) {
        Box one = region.outskirts().widened(16);
        Box two = other.outskirts();
        boolean meet = one.x1() <= two.x2() && two.x1() <= one.x2() && one.z1() <= two.z2() && two.z1() <= one.z2();
        return meet && other.worldId().equals(region.worldId());
    }

    public void release(Region region) {
        settled.remove(region);
        Map<Long, Box.ChunkPosition> chunks = held.remove(region);
        if (chunks == null || !region.isWorldLoaded()) {
            return;
        }
        for (Region other : held.keySet()) {
            if (mayShareChunks(region, other)) {
                chunks.keySet().removeAll(held.get(other).keySet());
            }
        }
        for (Box.ChunkPosition at : chunks.values()) {
            region.world().removePluginChunkTicket(at.x(), at.z(), plugin);
        }
    }
}
