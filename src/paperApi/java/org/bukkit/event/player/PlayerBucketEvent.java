package org.bukkit.event.player;

import org.bukkit.block.Block;

public abstract class PlayerBucketEvent {
    private Block block;

    PlayerBucketEvent() {}

    public final Block getBlock() {
        return block;
    }
}
