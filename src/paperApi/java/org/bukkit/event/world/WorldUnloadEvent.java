package org.bukkit.event.world;

import org.bukkit.World;

public class WorldUnloadEvent extends WorldEvent {
    public WorldUnloadEvent(World world) {
        super(world);
    }
}
