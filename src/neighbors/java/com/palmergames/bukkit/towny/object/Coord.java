package com.palmergames.bukkit.towny.object;

public class Coord {
    private Coord() {}

    /** Not a chunk's, which is only the default. */
    public static int getCellSize() {
        return 12;
    }
}
