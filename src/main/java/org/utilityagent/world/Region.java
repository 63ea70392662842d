package org.utilityagent.world;

import java.util.List;
import java.util.UUID;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.entity.Villager;

/** A box in a world. It keeps the world's id and not the world, which can be unloaded and loaded again. */
public final class Region {
    /** Beyond this, no monster spawns, and on 1.21.4 no crop grows. */
    private static final int NEAR = 128;

    /** One chunk, which is loaded whenever its neighbor is held. */
    private static final int OUTSKIRTS = 16;

    private final Server server;
    private final UUID worldId;
    private final Box box;
    private final List<Box.ChunkPosition> chunks;

    public Region(Server server, UUID worldId, Box box) {
        this.server = server;
        this.worldId = worldId;
        this.box = box;
        chunks = box.chunks();
    }

    public boolean isWorldLoaded() {
        return server.getWorld(worldId) != null;
    }

    public World world() {
        World world = server.getWorld(worldId);
        if (world == null) {
            throw new IllegalStateException("the village's world is not loaded");
        }
        return world;
    }

    public Box box() {
        return box;
    }

    public Location middle() {
        return new Location(
                world(), (box.x1() + box.x2()) / 2.0, (box.y1() + box.y2()) / 2.0, (box.z1() + box.z2()) / 2.0);
    }

    public List<Box.ChunkPosition> chunks() {
        return chunks;
    }

    public List<Box.ChunkPosition> chunksWithOutskirts() {
        return outskirts().chunks();
    }

    /** Spectators do not count, as they do not for spawning. */
    public boolean isPlayerNear() {
        for (Player player : world().getPlayers()) {
            Location at = player.getLocation();
            double east = at.getX() - (box.x1() + box.x2()) / 2.0;
            double south = at.getZ() - (box.z1() + box.z2()) / 2.0;
            if (east * east + south * south <= NEAR * NEAR && player.getGameMode() != GameMode.SPECTATOR) {
                return true;
            }
        }
        return false;
    }

    Box outskirts() {
        return box.widened(OUTSKIRTS);
    }

    /** Whether what befalls a creature there is the village's news. */
    boolean follows(Entity entity, Location at) {
        Box followed = entity instanceof Villager ? outskirts() : box;
        return followed.contains(at.getX(), at.getY(), at.getZ())
                && at.getWorld().getUID().equals(worldId);
    }

    boolean contains(Location at) {
        return contains(at.getWorld(), at.getX(), at.getY(), at.getZ());
    }

    boolean contains(World world, double x, double y, double z) {
        return box.contains(x, y, z) && world.getUID().equals(worldId);
    }

    Server server() {
        return server;
    }

    public UUID worldId() {
        return worldId;
    }

    String center() {
        return (box.x1() + box.x2()) / 2 + " " + (box.y1() + box.y2()) / 2 + " " + (box.z1() + box.z2()) / 2;
    }
}
