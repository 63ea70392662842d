package org.bukkit.block;

import org.bukkit.Location;
import org.bukkit.block.data.BlockData;

public interface BlockState {
    BlockState copy(Location location);

    BlockData getBlockData();

    Location getLocation();

    int getX();

    int getY();

    int getZ();
}
