package org.utilityagent.neighbors;

import org.bukkit.World;
import org.utilityagent.world.Box;

/** Another plugin that we work with. */
interface Neighbor {
    /** For the self-test, which has just changed the block in the box's middle. Throws, and says what is wrong. */
    default void check(World world, Box box) {}
}
