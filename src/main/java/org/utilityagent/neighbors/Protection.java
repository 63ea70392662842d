package org.utilityagent.neighbors;

import java.util.List;
import org.bukkit.World;
import org.utilityagent.world.Box;

/** A plugin that protects land. */
interface Protection extends Neighbor {
    /** One box of a claim. */
    record Part(String claim, Box box) {}

    /** The parts may overlap, and may reach out of the box. Throws if it cannot tell, and says why. */
    List<Part> claimsIn(World world, Box box);

    /** Otherwise it is asked on the main thread, about one row of chunks at a time. */
    default boolean isThreadSafe() {
        return false;
    }
}
