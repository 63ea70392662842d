package org.bukkit.event.entity;

import java.util.List;
import org.bukkit.block.Block;

public class EntityExplodeEvent extends EntityEvent {
    private List<Block> blocks;

    EntityExplodeEvent() {}

    public List<Block> blockList() {
        return blocks;
    }
}
