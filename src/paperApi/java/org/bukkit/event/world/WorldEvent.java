package org.bukkit.event.world;

import org.bukkit.World;

public abstract class WorldEvent {
    private final World world;

    public WorldEvent(World world) {
        this.world = world;
    }

    public World getWorld() {
        return world;
    }
}
