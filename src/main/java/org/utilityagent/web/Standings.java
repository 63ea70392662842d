package org.utilityagent.web;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bukkit.OfflinePlayer;
import org.bukkit.Server;
import org.bukkit.entity.Player;

/** Permissions can be read only on the main thread. It reads them by the clock, so that no request gives it work. */
final class Standings {
    record Standing(String name, boolean isOnline, boolean isOperator, boolean isBanned, List<String> permissions) {}

    /** Real time, since ticks can be slowed or sprinted. */
    private static final long PERIOD_NANOS = 1_000_000_000;

    private static final Standing UNSEEN = new Standing("", false, false, false, List.of());

    private final Server server;
    private volatile List<UUID> players = List.of();
    private volatile List<String> permissions = List.of();
    private volatile Map<UUID, Standing> latest = Map.of();
    private long readAt;

    Standings(Server server) {
        this.server = server;
    }

    void follow(List<UUID> newPlayers, List<String> newPermissions) {
        permissions = newPermissions;
        players = newPlayers;
    }

    Standing of(UUID player) {
        return latest.get(player);
    }

    void tick() {
        if (!players.isEmpty() && System.nanoTime() - readAt >= PERIOD_NANOS) {
            read();
        }
    }

    void read() {
        Map<UUID, Standing> found = new HashMap<>();
        for (UUID id : players) {
            found.put(id, read(id));
        }
        latest = found;
        readAt = System.nanoTime();
    }

    /** For a player who is offline, the server has only its lists of operators and of bans. */
    private Standing read(UUID id) {
        OfflinePlayer listed = server.getOfflinePlayer(id);
        Player player = server.getPlayer(id);
        if (player == null) {
            Standing last = latest.getOrDefault(id, UNSEEN);
            return new Standing(last.name(), false, listed.isOp(), listed.isBanned(), last.permissions());
        }
        List<String> held = new ArrayList<>();
        for (String permission : permissions) {
            if (player.hasPermission(permission)) {
                held.add(permission);
            }
        }
        return new Standing(player.getName(), true, listed.isOp(), listed.isBanned(), held);
    }
}
