package com.sk89q.worldedit.bukkit;

import com.sk89q.worldedit.world.World;

public class BukkitAdapter {
    private BukkitAdapter() {}

    public static World adapt(org.bukkit.World world) {
        return world::getName;
    }
}
