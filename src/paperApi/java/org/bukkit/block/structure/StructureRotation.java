package org.bukkit.block.structure;

public enum StructureRotation {
    NONE
}
