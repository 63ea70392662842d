package org.utilityagent.standin;

import org.bukkit.Location;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;

/** A block's state that was never read from a world. As in Paper, it has no world until it is copied to a place. */
record LooseState(BlockData data, Location place) implements BlockState {
    LooseState(BlockData data) {
        this(data, new Location(null, 0, 0, 0));
    }

    @Override
    public BlockState copy(Location to) {
        return new LooseState(data, to);
    }

    @Override
    public BlockData getBlockData() {
        return data;
    }

    @Override
    public Location getLocation() {
        return place;
    }

    @Override
    public int getX() {
        return place.getBlockX();
    }

    @Override
    public int getY() {
        return place.getBlockY();
    }

    @Override
    public int getZ() {
        return place.getBlockZ();
    }
}
