package com.sk89q.worldguard.protection.managers;

import com.sk89q.worldedit.math.BlockVector3;
import com.sk89q.worldguard.protection.ApplicableRegionSet;
import com.sk89q.worldguard.protection.regions.ProtectedCuboidRegion;
import com.sk89q.worldguard.protection.regions.ProtectedRegion;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

public final class RegionManager {
    public final Map<String, ProtectedRegion> standInRegions = new ConcurrentHashMap<>();

    private RegionManager() {}

    public static RegionManager standIn() {
        return new RegionManager();
    }

    public ProtectedRegion getRegion(String id) {
        return standInRegions.get(id);
    }

    /** With their parents, wherever those lie, and without the global region. */
    public ApplicableRegionSet getApplicableRegions(ProtectedRegion area) {
        Set<ProtectedRegion> found = new HashSet<>();
        for (ProtectedRegion region : standInRegions.values()) {
            if (!region.getId().equals("__global__") && meets(region, area)) {
                for (ProtectedRegion it = region; it != null; it = it.getParent()) {
                    found.add(it);
                }
            }
        }
        return () -> found;
    }

    /** A polygon is compared as a figure drawn through its corners, so its eastern and southern rims go unnoticed. */
    private static boolean meets(ProtectedRegion region, ProtectedRegion area) {
        int rim = region instanceof ProtectedCuboidRegion ? 0 : 1;
        BlockVector3 low = region.getMinimumPoint();
        BlockVector3 high = region.getMaximumPoint();
        BlockVector3 from = area.getMinimumPoint();
        BlockVector3 to = area.getMaximumPoint();
        return low.x() <= to.x()
                && low.y() <= to.y()
                && low.z() <= to.z()
                && high.x() - rim >= from.x()
                && high.y() >= from.y()
                && high.z() - rim >= from.z();
    }
}
