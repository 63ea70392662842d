package org.utilityagent.probe;

import java.util.logging.Logger;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.plugin.Plugin;
import org.utilityagent.event.VillageActEvent;
import org.utilityagent.event.VillageDawnEvent;

/** Uses the agent's events as another plugin would. It objects to gold. */
public final class Neighbor implements Listener {
    private final Logger log;

    private Neighbor(Logger log) {
        this.log = log;
    }

    static void listen(Plugin plugin) {
        plugin.getServer().getPluginManager().registerEvents(new Neighbor(plugin.getLogger()), plugin);
    }

    @EventHandler
    public void onDawn(VillageDawnEvent event) {
        log.info("dawn " + event.getDay() + " of " + event.getVillage() + " in "
                + event.getCenter().getWorld().getName() + ": " + event.getUtility());
    }

    @EventHandler
    public void onAct(VillageActEvent event) {
        log.info("act " + event.getDay() + ": " + event.getPlan() + " " + event.getCommands());
        event.setCancelled(event.getCommands().toString().contains("gold_block"));
    }
}
