package org.utilityagent.event;

import org.bukkit.Location;
import org.bukkit.event.HandlerList;

/** A day has begun, and the agent has observed the village. It has not planned yet. */
public final class VillageDawnEvent extends VillageEvent {
    private static final HandlerList HANDLERS = new HandlerList();

    private final double utility;

    public VillageDawnEvent(String village, Location center, int day, double utility) {
        super(village, center, day);
        this.utility = utility;
    }

    public double getUtility() {
        return utility;
    }

    @Override
    public HandlerList getHandlers() {
        return HANDLERS;
    }

    public static HandlerList getHandlerList() {
        return HANDLERS;
    }
}
