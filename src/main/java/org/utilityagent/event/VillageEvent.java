package org.utilityagent.event;

import org.bukkit.Location;
import org.bukkit.event.Event;

/** Something in the day of one of the agent's villages. It is fired on the main thread. */
public abstract class VillageEvent extends Event {
    private final String village;
    private final Location center;
    private final int day;

    VillageEvent(String village, Location center, int day) {
        this.village = village;
        this.center = center;
        this.day = day;
    }

    /** The village's name, as commands take it. */
    public String getVillage() {
        return village;
    }

    public Location getCenter() {
        return center;
    }

    /** The number of the day in the village's journal, from 1. */
    public int getDay() {
        return day;
    }
}
