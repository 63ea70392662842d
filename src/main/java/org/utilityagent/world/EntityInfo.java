package org.utilityagent.world;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.attribute.Attribute;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.EntityType;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Villager;
import org.bukkit.entity.memory.MemoryKey;
import org.bukkit.potion.PotionEffect;

/** What the agent is told of one entity. Health is 0 for things that are not alive. Names are left out: players write them. */
public record EntityInfo(
        String id,
        String kind,
        List<Double> position,
        double width,
        double height,
        double health,
        double maxHealth,
        boolean hostile,
        boolean baby,
        Map<String, List<Integer>> effects,
        List<String> marks,
        List<Double> meetingPoint,
        String profession,
        boolean burning,
        boolean freezing,
        boolean mindless) {

    /** Someone just outside the box can still be touched by a block placed on its edge. */
    private static final int MARGIN = 3;

    public static List<EntityInfo> around(Region region) {
        return around(region.world(), region.box());
    }

    /** Also the villagers in the outskirts, where some have their beds. */
    public static List<EntityInfo> withOutskirts(Region region) {
        List<EntityInfo> all = around(region);
        Set<String> listed = new HashSet<>();
        for (EntityInfo info : all) {
            listed.add(info.id());
        }
        for (Entity entity : region.world().getNearbyEntities(region.outskirts().bounds(0))) {
            if (entity instanceof Villager
                    && !entity.isDead()
                    && !listed.contains(entity.getUniqueId().toString())) {
                all.add(of(entity));
            }
        }
        all.sort(Comparator.comparing(EntityInfo::id));
        return all;
    }

    static List<EntityInfo> around(World world, Box box) {
        List<EntityInfo> all = new ArrayList<>();
        for (Entity entity : alive(world, box)) {
            all.add(of(entity));
        }
        all.sort(Comparator.comparing(EntityInfo::id));
        return all;
    }

    /** A corpse stays in the world for a second. */
    static List<Entity> alive(World world, Box box) {
        List<Entity> alive = new ArrayList<>();
        for (Entity entity : world.getNearbyEntities(box.bounds(MARGIN))) {
            if (!entity.isDead()) {
                alive.add(entity);
            }
        }
        return alive;
    }

    /** Paper has no key for a kind that its own API does not know. */
    static String kind(Entity entity) {
        EntityType type = entity.getType();
        return type == EntityType.UNKNOWN ? "unknown" : type.getKey().getKey();
    }

    private static EntityInfo of(Entity entity) {
        double health = 0;
        double maxHealth = 0;
        Map<String, List<Integer>> effects = new TreeMap<>();
        if (entity instanceof LivingEntity living) {
            health = living.getHealth();
            maxHealth = living.getAttribute(Attribute.MAX_HEALTH).getValue();
            for (PotionEffect effect : living.getActivePotionEffects()) {
                effects.put(effect.getType().getKey().getKey(), List.of(effect.getAmplifier(), effect.getDuration()));
            }
        }
        Location bell = entity instanceof Villager villager ? bellOf(villager) : null;
        return new EntityInfo(
                entity.getUniqueId().toString(),
                kind(entity),
                point(entity.getLocation()),
                entity.getWidth(),
                entity.getHeight(),
                health,
                maxHealth,
                entity instanceof Enemy,
                entity instanceof Ageable ageable && !ageable.isAdult(),
                effects,
                Marks.of(entity),
                bell == null ? null : point(bell),
                entity instanceof Villager villager
                        ? villager.getProfession().getKey().getKey()
                        : null,
                entity.getFireTicks() > 0,
                entity.getFreezeTicks() > 0,
                entity instanceof Mob mob && !mob.hasAI());
    }

    /** On 1.21.4, getMemory throws for any mob whose brain lacks the key, so only villagers are asked. */
    private static Location bellOf(Villager villager) {
        try {
            Location bell = villager.getMemory(MemoryKey.MEETING_POINT);
            UUID world = villager.getLocation().getWorld().getUID();
            return bell != null && bell.getWorld().getUID().equals(world) ? bell : null;
        } catch (NullPointerException inAWorldThatIsNotLoaded) {
            return null;
        }
    }

    private static List<Double> point(Location location) {
        return List.of(location.getX(), location.getY(), location.getZ());
    }
}
