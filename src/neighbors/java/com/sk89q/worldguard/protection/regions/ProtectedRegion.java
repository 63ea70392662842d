package com.sk89q.worldguard.protection.regions;

import com.sk89q.worldedit.math.BlockVector3;
import com.sk89q.worldguard.protection.flags.Flag;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public abstract class ProtectedRegion {
    public volatile int standInPriority;
    public volatile ProtectedRegion standInParent;
    public volatile boolean standInHasMembers;
    public final Map<Flag<?>, Object> standInFlags = new ConcurrentHashMap<>();

    private final String id;
    private final BlockVector3 low;
    private final BlockVector3 high;

    ProtectedRegion(String id, BlockVector3 low, BlockVector3 high) {
        if (!id.matches("[\\w',+/-]+")) {
            throw new IllegalArgumentException("not an id: " + id);
        }
        this.id = id;
        this.low = low;
        this.high = high;
    }

    /** A square on its point, as a polygon. With a negative reach, a region that is nowhere, as the global one is. */
    public static ProtectedRegion standInDiamond(String id, int middleX, int middleZ, int reach) {
        int size = Math.max(reach, 0);
        return new ProtectedRegion(
                id,
                BlockVector3.at(middleX - size, -64, middleZ - size),
                BlockVector3.at(middleX + size, 319, middleZ + size)) {
            @Override
            public boolean contains(int x, int y, int z) {
                return super.contains(x, y, z) && Math.abs(x - middleX) + Math.abs(z - middleZ) <= reach;
            }
        };
    }

    public String getId() {
        return id;
    }

    public BlockVector3 getMinimumPoint() {
        return low;
    }

    public BlockVector3 getMaximumPoint() {
        return high;
    }

    public int getPriority() {
        return standInPriority;
    }

    public ProtectedRegion getParent() {
        return standInParent;
    }

    public boolean hasMembersOrOwners() {
        return standInHasMembers;
    }

    /** Its own value, and never a parent's. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T extends Flag<V>, V> V getFlag(T flag) {
        return (V) standInFlags.get(flag);
    }

    public boolean contains(int x, int y, int z) {
        return x >= low.x() && x <= high.x() && y >= low.y() && y <= high.y() && z >= low.z() && z <= high.z();
    }
}
