package org.utilityagent.standin;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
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
