package com.palmergames.bukkit.towny;

import com.palmergames.bukkit.towny.object.Coord;
import com.palmergames.bukkit.towny.object.Town;
import java.util.HashMap;
import java.util.Map;
import org.bukkit.Location;
import org.bukkit.World;
import org.utilityagent.standin.neighbors.Console;

public class TownyAPI {
    private static final TownyAPI INSTANCE = new TownyAPI();

    final Map<String, Town> plots = new HashMap<>();
    boolean isInSafeMode;

    private TownyAPI() {}

    public static TownyAPI getInstance() {
        return INSTANCE;
    }

    public boolean isTownyWorld(World world) {
        return true;
    }

    public Town getTown(Location place) {
        Console.requireMainThread();
        return isInSafeMode ? null : plots.get(plotAt(place.getWorld(), place.getBlockX(), place.getBlockZ()));
    }

    static String plotAt(World world, int x, int z) {
        return world.getName() + " " + Math.floorDiv(x, Coord.getCellSize()) + " "
                + Math.floorDiv(z, Coord.getCellSize());
    }
}
