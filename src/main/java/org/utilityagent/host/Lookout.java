package org.utilityagent.host;

import java.util.ArrayList;
import java.util.List;
import org.bukkit.GameMode;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.entity.Player;

/** Says when it is time to look at where the players are, and where that is. */
final class Lookout {
    record Whereabouts(String world, List<Double> position) {}

    private static final int PERIOD = 100;

    private volatile boolean isOn;
    private int ticks;

    void turn(boolean on) {
        isOn = on;
    }

    /** Call it in each tick. A look waits while the agent is busy, so that looks never pile up. */
    boolean isDue(boolean isAgentBusy) {
        if (!isOn || ++ticks < PERIOD || isAgentBusy) {
            return false;
        }
        ticks = 0;
        return true;
    }

    /** Of those in worlds that have dawns. A spectator is not there, as the game has it. */
    static List<Whereabouts> players(Server server) {
        List<Whereabouts> found = new ArrayList<>();
        for (World world : server.getWorlds()) {
            String id = world.getUID().toString();
            for (Player player : world.isFixedTime() ? List.<Player>of() : world.getPlayers()) {
                if (player.getGameMode() != GameMode.SPECTATOR) {
                    Location at = player.getLocation();
                    found.add(new Whereabouts(id, List.of(at.getX(), at.getY(), at.getZ())));
                }
            }
        }
        return found;
    }
}
