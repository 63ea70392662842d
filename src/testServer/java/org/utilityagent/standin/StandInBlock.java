package org.utilityagent.standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;

/** A position in the sandbox. */
record StandInBlock(Sandbox sandbox, StandInWorld world, int x, int y, int z) implements Block, BlockState {
    static StandInBlock at(Sandbox sandbox, StandInWorld world, JsonElement position) {
        JsonArray parts = position.getAsJsonArray();
        return new StandInBlock(
                sandbox,
                world,
                parts.get(0).getAsInt(),
                parts.get(1).getAsInt(),
                parts.get(2).getAsInt());
    }

    BlockState state() {
        if (sandbox.ask("is_damaged", List.of(x, y, z)).getAsBoolean()) {
            throw new IllegalStateException("Unexpected BlockState at " + x + ", " + y + ", " + z);
        }
        return this;
    }

    @Override
    public BlockState copy(Location to) {
        return new LooseState(getBlockData(), to);
    }

    @Override
    public BlockData getBlockData() {
        return world.getChunkAt(x >> 4, z >> 4)
                .getChunkSnapshot(false, false, false, false)
                .getBlockData(x & 15, y, z & 15);
    }

    @Override
    public Location getLocation() {
        return new Location(world.api(), x, y, z);
    }

    @Override
    public World getWorld() {
        return world.api();
    }

    @Override
    public int getX() {
        return x;
    }

    @Override
    public int getY() {
        return y;
    }

    @Override
    public int getZ() {
        return z;
    }

    @Override
    public void setBlockData(BlockData data, boolean physics) {
        sandbox.ask("set_block", List.of(x, y, z), data.getAsString(), physics);
    }
}
