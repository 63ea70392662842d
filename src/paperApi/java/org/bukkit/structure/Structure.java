package org.bukkit.structure;

import java.util.Random;
import org.bukkit.Location;
import org.bukkit.block.structure.Mirror;
import org.bukkit.block.structure.StructureRotation;
import org.bukkit.util.BlockVector;

public interface Structure {
    void fill(Location origin, BlockVector size, boolean entities);

    void place(
            Location origin,
            boolean entities,
            StructureRotation rotation,
            Mirror mirror,
            int palette,
            float integrity,
            Random random);
}
