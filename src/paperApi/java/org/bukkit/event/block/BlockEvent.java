package org.bukkit.event.block;

import org.bukkit.block.Block;

public abstract class BlockEvent {
    private Block block;

    BlockEvent() {}

    public final Block getBlock() {
        return block;
    }
}
