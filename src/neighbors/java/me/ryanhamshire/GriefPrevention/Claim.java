package me.ryanhamshire.GriefPrevention;

import org.bukkit.Location;

public class Claim {
    public boolean inDataStore = true;

    private final long id;
    private final Location low;
    private final Location high;

    Claim(long id, Location low, Location high) {
        this.id = id;
        this.low = low;
        this.high = high;
    }

    public Long getID() {
        return id;
    }

    public Location getLesserBoundaryCorner() {
        return low;
    }

    /** Its height means nothing, since a claim reaches to the sky. */
    public Location getGreaterBoundaryCorner() {
        return high;
    }
}
