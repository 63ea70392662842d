package org.utilityagent.world;

import java.util.UUID;
import org.bukkit.Server;
import org.bukkit.World;

/** A box in a world. It keeps the world's id and not the world, which can be unloaded and loaded again. */
public final class Region {
    private final Server server;
    private final UUID worldId;
    private final Box box;

    public Region(Server server, UUID worldId, Box box) {
        this.server = server;
        this.worldId = worldId;
        this.box = box;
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

    Server server() {
        return server;
    }

    UUID worldId() {
        return worldId;
    }

    String center() {
        return (box.x1() + box.x2()) / 2 + " " + (box.y1() + box.y2()) / 2 + " " + (box.z1() + box.z2()) / 2;
    }
}
