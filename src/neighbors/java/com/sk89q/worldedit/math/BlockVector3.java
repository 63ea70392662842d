package com.sk89q.worldedit.math;

public record BlockVector3(int x, int y, int z) {
    public static BlockVector3 at(int x, int y, int z) {
        return new BlockVector3(x, y, z);
    }
}
