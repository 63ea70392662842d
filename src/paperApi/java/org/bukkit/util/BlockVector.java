package org.bukkit.util;

public class BlockVector {
    private final int[] parts;

    public BlockVector(int x, int y, int z) {
        parts = new int[] {x, y, z};
    }

    public int getBlockX() {
        return parts[0];
    }

    public int getBlockY() {
        return parts[1];
    }

    public int getBlockZ() {
        return parts[2];
    }
}
