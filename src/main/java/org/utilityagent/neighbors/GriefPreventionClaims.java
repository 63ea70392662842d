package org.utilityagent.neighbors;

import java.util.ArrayList;
import java.util.List;
import me.ryanhamshire.GriefPrevention.Claim;
import me.ryanhamshire.GriefPrevention.GriefPrevention;
import org.bukkit.Location;
import org.bukkit.World;
import org.utilityagent.world.Box;

/** A claim counts at every height, since it reaches to the sky and grows downward as its owner digs. */
final class GriefPreventionClaims implements Protection {
    @Override
    public List<Part> claimsIn(World world, Box box) {
        GriefPrevention plugin = GriefPrevention.instance;
        if (plugin.dataStore == null) {
            throw new IllegalStateException("its claims did not load");
        }
        List<Part> parts = new ArrayList<>();
        if (!plugin.claimsEnabledForWorld(world)) {
            return parts;
        }
        for (int x = box.x1() >> 4; x <= box.x2() >> 4; x++) {
            for (int z = box.z1() >> 4; z <= box.z2() >> 4; z++) {
                for (Claim claim : plugin.dataStore.getClaims(x, z)) {
                    if (claim.inDataStore && isIn(world, claim.getLesserBoundaryCorner())) {
                        parts.add(partOf(claim, box));
                    }
                }
            }
        }
        return parts;
    }

    /** A chunk's claims are those of every world, and a corner throws if it is asked for a world that is unloaded. */
    private static boolean isIn(World world, Location corner) {
        return corner.isWorldLoaded() && corner.getWorld().getUID().equals(world.getUID());
    }

    private static Part partOf(Claim claim, Box box) {
        Location low = claim.getLesserBoundaryCorner();
        Location high = claim.getGreaterBoundaryCorner();
        return new Part(
                String.valueOf(claim.getID()),
                new Box(low.getBlockX(), box.y1(), low.getBlockZ(), high.getBlockX(), box.y2(), high.getBlockZ()));
    }
}
