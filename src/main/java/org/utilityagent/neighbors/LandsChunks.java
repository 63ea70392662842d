package org.utilityagent.neighbors;

import java.util.ArrayList;
import java.util.List;
import me.angeschossen.lands.api.LandsIntegration;
import me.angeschossen.lands.api.land.Land;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.utilityagent.world.Box;

/** A land is made of whole chunks. */
final class LandsChunks implements Protection {
    private final LandsIntegration lands;
    private volatile boolean hasLoaded;

    LandsChunks(Plugin plugin) {
        lands = LandsIntegration.of(plugin);
        lands.onLoad(() -> hasLoaded = true);
    }

    @Override
    public boolean isThreadSafe() {
        return true;
    }

    @Override
    public List<Part> claimsIn(World world, Box box) {
        if (!hasLoaded) {
            throw new IllegalStateException("it has not finished loading");
        }
        List<Part> parts = new ArrayList<>();
        for (int x = box.x1() & ~15; x <= box.x2(); x += 16) {
            for (int z = box.z1() & ~15; z <= box.z2(); z += 16) {
                // The usual call says of any chunk that is not loaded that nobody has it.
                Land land = lands.getLandByUnloadedChunk(world, x >> 4, z >> 4);
                if (land != null) {
                    String name = land.getName().replaceAll("§.", "");
                    parts.add(new Part(name, new Box(x, box.y1(), z, x + 15, box.y2(), z + 15)));
                }
            }
        }
        return parts;
    }
}
