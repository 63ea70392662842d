package org.bukkit;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.bukkit.block.Block;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.bukkit.util.BoundingBox;

public interface World {
    NamespacedKey getKey();

    UUID getUID();

    String getName();

    long getFullTime();

    long getGameTime();

    boolean isFixedTime();

    Location getSpawnLocation();

    List<Player> getPlayers();

    Difficulty getDifficulty();

    int getMinHeight();

    int getMaxHeight();

    Block getBlockAt(int x, int y, int z);

    Chunk getChunkAt(int x, int z);

    boolean isChunkLoaded(int x, int z);

    CompletableFuture<Chunk> getChunkAtAsync(int x, int z, boolean generate);

    boolean addPluginChunkTicket(int x, int z, Plugin plugin);

    boolean removePluginChunkTicket(int x, int z, Plugin plugin);

    Collection<Entity> getNearbyEntities(BoundingBox box);
}
