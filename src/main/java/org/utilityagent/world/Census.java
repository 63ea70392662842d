package org.utilityagent.world;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Villager;

/**
 * Who was there in one tick, where, and in what health. The rest of each one's description costs most of the time, and
 * may be read in later ticks: it goes by the entity and not by its place, so nobody can be missed or counted twice.
 */
public final class Census {
    /** Run it on the main thread. An entity that has since died or left still answers. */
    public static final class Entry implements Runnable {
        private final Entity entity;
        private final Location place;
        private final double health;
        private EntityInfo info;

        private Entry(Entity entity) {
            this.entity = entity;
            place = entity.getLocation();
            health = entity instanceof LivingEntity living ? living.getHealth() : 0;
        }

        Entity entity() {
            return entity;
        }

        @Override
        public void run() {
            if (info == null) {
                info = EntityInfo.of(entity, place, health);
            }
        }
    }

    private static final Comparator<EntityInfo> BY_ID = Comparator.comparing(EntityInfo::id);

    /** Someone just outside a box can still be touched by a block placed on its edge. */
    private static final int MARGIN = 3;

    private final List<Entry> entries = new ArrayList<>();

    private Census() {}

    public static Census around(Region region) {
        return around(region.world(), List.of(region.box()));
    }

    static Census around(World world, List<Box> boxes) {
        Census census = new Census();
        Set<UUID> listed = new HashSet<>();
        for (Box box : boxes) {
            for (Entity entity : world.getNearbyEntities(box.bounds(MARGIN))) {
                if (boxes.size() == 1 || listed.add(entity.getUniqueId())) {
                    census.add(entity);
                }
            }
        }
        return census;
    }

    /** Also the villagers in the outskirts, where some have their beds. */
    public static Census withOutskirts(Region region) {
        Census census = around(region);
        Set<UUID> listed = new HashSet<>();
        for (Entry entry : census.entries) {
            if (entry.entity instanceof Villager) {
                listed.add(entry.entity.getUniqueId());
            }
        }
        for (Entity entity : region.world().getNearbyEntities(region.outskirts().bounds(0))) {
            if (entity instanceof Villager && !listed.contains(entity.getUniqueId())) {
                census.add(entity);
            }
        }
        return census;
    }

    /** The bells that the villagers in a box gather at, once for each villager. It loads nothing. */
    public static List<List<Double>> meetingPoints(Region region) {
        List<List<Double>> points = new ArrayList<>();
        for (Entity entity : region.world().getNearbyEntities(region.box().bounds(0))) {
            Location bell =
                    entity instanceof Villager villager && !entity.isDead() ? EntityInfo.bellOf(villager) : null;
            if (bell != null) {
                points.add(EntityInfo.point(bell));
            }
        }
        return points;
    }

    /** A corpse stays in the world for a second. */
    private void add(Entity entity) {
        if (!entity.isDead()) {
            entries.add(new Entry(entity));
        }
    }

    public List<Entry> entries() {
        return entries;
    }

    /** Reads these in full in this tick, because a change will depend on them. */
    void describe(Collection<String> ids) {
        for (Entry entry : ids.isEmpty() ? List.<Entry>of() : entries) {
            if (ids.contains(entry.entity.getUniqueId().toString())) {
                entry.run();
            }
        }
    }

    /** Reads all in full in this tick, so only for a few. */
    List<EntityInfo> describeAll() {
        for (Entry entry : entries) {
            entry.run();
        }
        return toList();
    }

    /** In order of id. Once every entry has run, any thread may call it. */
    public List<EntityInfo> toList() {
        List<EntityInfo> all = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.info == null) {
                throw new IllegalStateException("an entity could not be read. The server log says why");
            }
            all.add(entry.info);
        }
        all.sort(BY_ID);
        return all;
    }
}
