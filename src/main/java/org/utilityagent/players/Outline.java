package org.utilityagent.players;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bukkit.Color;
import org.bukkit.Location;
import org.bukkit.Particle;
import org.bukkit.Server;
import org.bukkit.block.data.BlockData;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.utilityagent.api.VillageHost;

/**
 * A waiting plan, drawn for one player in particles. They are only packets, so the world holds nothing that could be
 * saved, observed or left behind by a crash. Each is sent again as it fades, a share of them in each tick.
 */
final class Outline {
    record Marks(UUID world, String permission, int ticks, List<Ghost> ghosts, List<Dot> dots) {}

    /** A block's picture, in the place where it would go. */
    record Ghost(List<Integer> at, String block) {}

    /** If it follows a creature, its place is measured from that one's feet. */
    record Dot(List<Double> at, int color, UUID follows) {}

    /** The client keeps a block marker for exactly this long. */
    private static final int GHOST_TICKS = 80;
    /** At this size, dust lasts for 16 to 80 ticks. */
    private static final float DOT_SIZE = 2;

    private static final int DOT_TICKS = 20;

    final VillageHost village;

    private final Server server;
    private final UUID viewer;
    private final Marks marks;
    private final Map<String, BlockData> blocks = new HashMap<>();
    private int age;

    Outline(Server server, VillageHost village, UUID viewer, Marks marks) {
        this.server = server;
        this.village = village;
        this.viewer = viewer;
        this.marks = marks;
    }

    /** False once it is over. */
    boolean draw() {
        Player player = server.getPlayer(viewer);
        if (player == null || age == marks.ticks() || village.isClosed() || !mayWatch(player)) {
            return false;
        }
        for (int next = age % GHOST_TICKS; next < marks.ghosts().size(); next += GHOST_TICKS) {
            Ghost ghost = marks.ghosts().get(next);
            List<Integer> at = ghost.at();
            send(
                    player,
                    Particle.BLOCK_MARKER,
                    at.get(0) + 0.5,
                    at.get(1) + 0.5,
                    at.get(2) + 0.5,
                    block(ghost.block()));
        }
        for (int next = age % DOT_TICKS; next < marks.dots().size(); next += DOT_TICKS) {
            draw(player, marks.dots().get(next));
        }
        age++;
        return true;
    }

    private boolean mayWatch(Player player) {
        return player.getLocation().getWorld().getUID().equals(marks.world())
                && player.hasPermission(marks.permission());
    }

    private BlockData block(String id) {
        if (!blocks.containsKey(id)) {
            blocks.put(id, server.createBlockData(id));
        }
        return blocks.get(id);
    }

    private void draw(Player player, Dot dot) {
        Location from = new Location(null, 0, 0, 0);
        if (dot.follows() != null) {
            Entity creature = server.getEntity(dot.follows());
            from = creature == null ? null : creature.getLocation();
            if (from == null || !from.getWorld().getUID().equals(marks.world())) {
                return;
            }
        }
        List<Double> at = dot.at();
        Particle.DustOptions dust = new Particle.DustOptions(Color.fromRGB(dot.color()), DOT_SIZE);
        send(player, Particle.DUST, from.getX() + at.get(0), from.getY() + at.get(1), from.getZ() + at.get(2), dust);
    }

    /** Unless it is forced, the client drops a particle that is over 32 blocks away. */
    private static void send(Player player, Particle particle, double x, double y, double z, Object data) {
        player.spawnParticle(particle, x, y, z, 1, 0, 0, 0, 0, data, true);
    }
}
