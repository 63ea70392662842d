package me.ryanhamshire.GriefPrevention;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.Location;
import org.utilityagent.standin.neighbors.Console;

public abstract class DataStore {
    final Map<Long, List<Claim>> byChunk = new HashMap<>();

    DataStore() {}

    void add(Claim claim) {
        Location low = claim.getLesserBoundaryCorner();
        Location high = claim.getGreaterBoundaryCorner();
        for (int x = low.getBlockX() >> 4; x <= high.getBlockX() >> 4; x++) {
            for (int z = low.getBlockZ() >> 4; z <= high.getBlockZ() >> 4; z++) {
                byChunk.computeIfAbsent(((long) x << 32) + z, key -> new ArrayList<>())
                        .add(claim);
            }
        }
    }

    /** Of every world. */
    public Collection<Claim> getClaims(int chunkX, int chunkZ) {
        Console.requireMainThread();
        return byChunk.getOrDefault(((long) chunkX << 32) + chunkZ, List.of());
    }
}
