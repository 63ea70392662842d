package org.bukkit.block.structure;

public enum Mirror {
    NONE
}
