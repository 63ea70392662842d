package org.utilityagent.host;

import java.util.Map;
import java.util.function.Consumer;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.world.WorldEvent;
import org.bukkit.event.world.WorldLoadEvent;
import org.bukkit.event.world.WorldUnloadEvent;

/** Tells the agent of worlds that come and go. */
public final class WorldWatch implements Listener {
    private final Consumer<Map<String, Object>> agent;

    WorldWatch(Consumer<Map<String, Object>> agent) {
        this.agent = agent;
    }

    @EventHandler(priority = EventPriority.MONITOR)
    public void onLoad(WorldLoadEvent event) {
        tell("loaded", event);
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onUnload(WorldUnloadEvent event) {
        tell("unloaded", event);
    }

    private void tell(String type, WorldEvent event) {
        agent.accept(Map.of("type", type, "world", event.getWorld().getUID().toString()));
    }
}
