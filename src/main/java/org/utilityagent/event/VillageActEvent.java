package org.utilityagent.event;

import java.util.List;
import org.bukkit.Location;
import org.bukkit.event.Cancellable;
import org.bukkit.event.HandlerList;

/** The agent is about to run a day's commands. If this is canceled, none of them runs. */
public final class VillageActEvent extends VillageEvent implements Cancellable {
    private static final HandlerList HANDLERS = new HandlerList();

    private final String plan;
    private final List<String> commands;
    private boolean cancelled;

    public VillageActEvent(String village, Location center, int day, String plan, List<String> commands) {
        super(village, center, day);
        this.plan = plan;
        this.commands = List.copyOf(commands);
    }

    /** The planner's own words, so treat them as you would a stranger's. */
    public String getPlan() {
        return plan;
    }

    /** What the guard accepted, with no leading slash. It may still narrow or refuse one as it runs. */
    public List<String> getCommands() {
        return commands;
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public void setCancelled(boolean cancelled) {
        this.cancelled = cancelled;
    }

    @Override
    public HandlerList getHandlers() {
        return HANDLERS;
    }

    public static HandlerList getHandlerList() {
        return HANDLERS;
    }
}
