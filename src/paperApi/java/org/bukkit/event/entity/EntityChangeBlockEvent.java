package org.bukkit.event.entity;

import org.bukkit.block.Block;

public class EntityChangeBlockEvent extends EntityEvent {
    private Block block;

    EntityChangeBlockEvent() {}

    public Block getBlock() {
        return block;
    }
}
