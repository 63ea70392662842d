package org.utilityagent.world;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.bukkit.Location;
import org.bukkit.block.Block;
import org.bukkit.damage.DamageSource;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockBurnEvent;
import org.bukkit.event.block.BlockExplodeEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.entity.CreatureSpawnEvent;
import org.bukkit.event.entity.EntityChangeBlockEvent;
import org.bukkit.event.entity.EntityDamageEvent;
import org.bukkit.event.entity.EntityDeathEvent;
import org.bukkit.event.entity.EntityExplodeEvent;
import org.bukkit.event.entity.EntityTransformEvent;
import org.bukkit.event.player.PlayerBucketEmptyEvent;

/**
 * Notes who changed a block, and what became of a friendly creature, in the eventLog of the region where it happened. It
 * hears only of what no other plugin cancelled. Players are never named.
 */
public final class EventRecorder implements Listener {
    private final List<EventLog> eventLogs = new CopyOnWriteArrayList<>();

    public void add(EventLog eventLog) {
        eventLogs.add(eventLog);
    }

    public void remove(EventLog eventLog) {
        eventLogs.remove(eventLog);
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onPlace(BlockPlaceEvent event) {
        note(event.getBlock(), "player");
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onPour(PlayerBucketEmptyEvent event) {
        note(event.getBlock(), "player");
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onBreak(BlockBreakEvent event) {
        note(event.getBlock(), "player");
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onBurn(BlockBurnEvent event) {
        note(event.getBlock(), "fire");
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onBlockExplode(BlockExplodeEvent event) {
        noteExplosion(event.blockList());
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onEntityExplode(EntityExplodeEvent event) {
        noteExplosion(event.blockList());
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onEntityChange(EntityChangeBlockEvent event) {
        note(event.getBlock(), EntityInfo.kind(event.getEntity()));
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onSpawn(CreatureSpawnEvent event) {
        if (isFriendly(event.getEntity())) {
            note(event.getEntity(), "spawned", event.getSpawnReason().name().toLowerCase(Locale.ROOT), null, null);
        }
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onDamage(EntityDamageEvent event) {
        if (isFriendly(event.getEntity())) {
            note(event.getEntity(), "hurt", cause(event.getDamageSource()), event.getFinalDamage(), null);
        }
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onDeath(EntityDeathEvent event) {
        Entity entity = event.getEntity();
        if (isFriendly(entity)) {
            note(entity, "died", cause(event.getDamageSource()), null, null);
        }
    }

    @EventHandler(priority = EventPriority.MONITOR, ignoreCancelled = true)
    public void onTransform(EntityTransformEvent event) {
        Entity into = event.getTransformedEntity();
        if (isFriendly(event.getEntity()) || isFriendly(into)) {
            note(
                    event.getEntity(),
                    "converted",
                    EntityInfo.kind(into),
                    null,
                    into.getUniqueId().toString());
        }
    }

    private static boolean isFriendly(Entity entity) {
        return entity instanceof LivingEntity && !(entity instanceof Enemy || entity instanceof Player);
    }

    /** The attacker's kind if there is one, or else the type of damage. */
    private static String cause(DamageSource source) {
        Entity attacker = source.getCausingEntity();
        return attacker == null ? source.getDamageType().getKey().getKey() : EntityInfo.kind(attacker);
    }

    private void noteExplosion(List<Block> blocks) {
        for (Block block : blocks) {
            note(block, "explosion");
        }
    }

    private void note(Block block, String cause) {
        for (EventLog eventLog : eventLogs) {
            if (eventLog.region().contains(block.getWorld(), block.getX(), block.getY(), block.getZ())) {
                List<Integer> position = List.of(block.getX(), block.getY(), block.getZ());
                eventLog.add(new EventLog.Event("block", cause, null, null, null, null, position));
            }
        }
    }

    private void note(Entity entity, String type, String cause, Double amount, String into) {
        Location at = entity.getLocation();
        for (EventLog eventLog : eventLogs) {
            if (eventLog.region().follows(entity, at)) {
                String id = entity.getUniqueId().toString();
                List<Integer> position = List.of(floor(at.getX()), floor(at.getY()), floor(at.getZ()));
                eventLog.add(new EventLog.Event(type, cause, id, EntityInfo.kind(entity), amount, into, position));
            }
        }
    }

    private static int floor(double coordinate) {
        return (int) Math.floor(coordinate);
    }
}
