package com.sk89q.worldguard.protection.regions;

import com.sk89q.worldedit.world.World;
import com.sk89q.worldguard.protection.managers.RegionManager;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public abstract class RegionContainer {
    public final Map<String, RegionManager> standInManagers = new ConcurrentHashMap<>();

    /** Null whether regions are off or failed to load. */
    public RegionManager get(World world) {
        return standInManagers.get(world.standInName());
    }
}
