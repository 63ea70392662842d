package com.sk89q.worldguard.protection.regions;

import com.sk89q.worldedit.math.BlockVector3;

public class ProtectedCuboidRegion extends ProtectedRegion {
    public ProtectedCuboidRegion(String id, BlockVector3 low, BlockVector3 high) {
        super(id, low, high);
    }
}
