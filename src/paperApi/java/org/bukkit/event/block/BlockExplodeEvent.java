package org.bukkit.event.block;

import java.util.List;
import org.bukkit.block.Block;

public class BlockExplodeEvent extends BlockEvent {
    private List<Block> blocks;

    BlockExplodeEvent() {}

    public List<Block> blockList() {
        return blocks;
    }
}
