package org.utilityagent.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bukkit.Chunk;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;

/** Keeps regions loaded. A plugin has only one ticket for a chunk, which regions that overlap must share. */
public final class ChunkTickets {
    private final Plugin plugin;
    private final Map<Region, Set<Box.ChunkPosition>> held = new HashMap<>();

    public ChunkTickets(Plugin plugin) {
        this.plugin = plugin;
    }

    /** Holds the chunks that exist, and asks for no new one. Adding a ticket first would load on the main thread. */
    public CompletableFuture<Void> hold(Region region) {
        World world = region.world();
        Set<Box.ChunkPosition> chunks = held.computeIfAbsent(region, unused -> new HashSet<>());
        List<CompletableFuture<Void>> loads = new ArrayList<>();
        for (Box.ChunkPosition at : region.box().chunks()) {
            loads.add(world.getChunkAtAsync(at.x(), at.z(), false).thenAccept(chunk -> {
                if (chunk != null && plugin.isEnabled() && held.containsKey(region)) {
                    world.addPluginChunkTicket(at.x(), at.z(), plugin);
                    chunks.add(at);
                }
            }));
        }
        return CompletableFuture.allOf(loads.toArray(CompletableFuture[]::new));
    }

    public boolean areTicking(Region region) {
        World world = region.world();
        return held.get(region).stream()
                .allMatch(at -> world.isChunkLoaded(at.x(), at.z())
                        && world.getChunkAt(at.x(), at.z()).getLoadLevel() == Chunk.LoadLevel.ENTITY_TICKING);
    }

    public void release(Region region) {
        Set<Box.ChunkPosition> chunks = held.remove(region);
        if (chunks == null || !region.isWorldLoaded()) {
            return;
        }
        held.forEach((other, stillHeld) -> {
            if (other.worldId().equals(region.worldId())) {
                chunks.removeAll(stillHeld);
            }
        });
        chunks.forEach(at -> region.world().removePluginChunkTicket(at.x(), at.z(), plugin));
    }
}
