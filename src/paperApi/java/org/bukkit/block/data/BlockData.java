package org.bukkit.block.data;

import org.bukkit.block.BlockState;

public interface BlockData {
    BlockState createBlockState();

    String getAsString();
}
