package org.utilityagent.neighbors;

import com.sk89q.worldedit.bukkit.BukkitAdapter;
import com.sk89q.worldedit.math.BlockVector3;
import com.sk89q.worldguard.WorldGuard;
import com.sk89q.worldguard.internal.platform.WorldGuardPlatform;
import com.sk89q.worldguard.protection.flags.Flags;
import com.sk89q.worldguard.protection.flags.StateFlag;
import com.sk89q.worldguard.protection.flags.StateFlag.State;
import com.sk89q.worldguard.protection.flags.registry.FlagRegistry;
import com.sk89q.worldguard.protection.managers.RegionManager;
import com.sk89q.worldguard.protection.regions.ProtectedCuboidRegion;
import com.sk89q.worldguard.protection.regions.ProtectedRegion;
import java.util.ArrayList;
import java.util.List;
import org.bukkit.World;
import org.utilityagent.world.Box;

/**
 * A region is closed unless it, or a parent, has our flag at {@code allow}. WorldGuard's own flag query would pass over a
 * region that does not set the flag, and so would open a player's plot along with the region around it.
 */
final class WorldGuardRegions implements Protection {
    private static final String FLAG = "utilityagent";
    private static final String GLOBAL = "__global__";

    /** WorldGuard takes flags only until it is enabled. */
    static void registerFlag() {
        FlagRegistry flags = WorldGuard.getInstance().getFlagRegistry();
        if (flags.get(FLAG) == null) {
            flags.register(new StateFlag(FLAG, false));
        }
    }

    @Override
    public boolean isThreadSafe() {
        return true;
    }

    @Override
    public void check(World world, Box box) {
        if (flag() == null) {
            throw new IllegalStateException("the region flag " + FLAG + " is not registered, so it opens no region");
        }
    }

    @Override
    public List<Part> claimsIn(World world, Box box) {
        WorldGuardPlatform platform = WorldGuard.getInstance().getPlatform();
        com.sk89q.worldedit.world.World adapted = BukkitAdapter.adapt(world);
        if (!platform.getGlobalStateManager().get(adapted).useRegions) {
            return List.of();
        }
        RegionManager manager = platform.getRegionContainer().get(adapted);
        if (manager == null) {
            throw new IllegalStateException("its regions for this world are not loaded");
        }
        // One block more, since WorldGuard does not count a polygon that has only its rim in the box.
        ProtectedRegion around = new ProtectedCuboidRegion(
                FLAG,
                BlockVector3.at(box.x1() - 1, box.y1(), box.z1() - 1),
                BlockVector3.at(box.x2() + 1, box.y2(), box.z2() + 1));
        List<ProtectedRegion> closed = new ArrayList<>();
        List<ProtectedRegion> open = new ArrayList<>();
        for (ProtectedRegion region : manager.getApplicableRegions(around).getRegions()) {
            if (!region.getId().equals(GLOBAL)) {
                (stateOf(region) == State.ALLOW ? open : closed).add(region);
            }
        }
        ProtectedRegion global = manager.getRegion(GLOBAL);
        if (global != null && closesTheWorld(global)) {
            closed.add(global);
        }
        List<Part> parts = new ArrayList<>();
        for (ProtectedRegion region : closed) {
            List<Box> shape = shapeOf(region, box);
            for (ProtectedRegion other : open) {
                shape = overrides(other, region) ? Boxes.minus(shape, shapeOf(other, box)) : shape;
            }
            shape.forEach(part -> parts.add(new Part(region.getId(), part)));
        }
        return parts;
    }

    private static StateFlag flag() {
        return WorldGuard.getInstance().getFlagRegistry().get(FLAG) instanceof StateFlag flag ? flag : null;
    }

    private static State stateOf(ProtectedRegion region) {
        StateFlag flag = flag();
        for (ProtectedRegion it = region; it != null && flag != null; it = it.getParent()) {
            State state = it.getFlag(flag);
            if (state != null) {
                return state;
            }
        }
        return null;
    }

    /** Most worlds have a global region, for flags such as pvp. It counts only if it keeps strangers from building. */
    private static boolean closesTheWorld(ProtectedRegion global) {
        State ours = stateOf(global);
        if (ours != null) {
            return ours == State.DENY;
        }
        State passthrough = global.getFlag(Flags.PASSTHROUGH);
        return global.getFlag(Flags.BUILD) == State.DENY
                || passthrough == State.DENY
                || (passthrough == null && global.hasMembersOrOwners());
    }

    /** As for the build flag: by a higher priority, or by being its child. */
    private static boolean overrides(ProtectedRegion open, ProtectedRegion closed) {
        boolean isChild = false;
        for (ProtectedRegion it = open.getParent(); it != null; it = it.getParent()) {
            isChild |= it.getId().equals(closed.getId());
        }
        return closed.getId().equals(GLOBAL)
                || open.getPriority() > closed.getPriority()
                || (isChild && open.getPriority() == closed.getPriority());
    }

    private static List<Box> shapeOf(ProtectedRegion region, Box box) {
        if (region.getId().equals(GLOBAL)) {
            return List.of(box);
        }
        BlockVector3 low = region.getMinimumPoint();
        BlockVector3 high = region.getMaximumPoint();
        Box bounds = Boxes.overlap(box, new Box(low.x(), low.y(), low.z(), high.x(), high.y(), high.z()));
        if (Boxes.isEmpty(bounds)) { // A parent is listed wherever it lies.
            return List.of();
        }
        if (region instanceof ProtectedCuboidRegion) {
            return List.of(bounds);
        }
        List<Box> columns = new ArrayList<>();
        for (int x = bounds.x1(); x <= bounds.x2(); x++) {
            for (int z = bounds.z1(); z <= bounds.z2(); z++) {
                if (region.contains(x, bounds.y1(), z)) {
                    columns.add(new Box(x, bounds.y1(), z, x, bounds.y2(), z));
                }
            }
        }
        return Boxes.joined(columns);
    }
}
