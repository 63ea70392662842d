package org.utilityagent.world;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bukkit.Location;
import org.bukkit.attribute.Attribute;
import org.bukkit.entity.Ageable;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Tameable;
import org.bukkit.entity.Villager;
import org.bukkit.entity.ZombieVillager;
import org.bukkit.entity.memory.MemoryKey;
import org.bukkit.potion.PotionEffect;

/** What the agent is told of one entity. Health is null for things that are not alive. Names are left out: players write them. */
public record EntityInfo(
        String id,
        String kind,
        List<Double> position,
        double width,
        double height,
        Double health,
        Double maxHealth,
        boolean hostile,
        boolean baby,
        Map<String, List<Integer>> effects,
        List<String> marks,
        List<Double> meetingPoint) {

    /** Someone just outside the box can still be touched by a block placed on its edge. */
    private static final int MARGIN = 3;

    public static List<EntityInfo> around(Region region) {
        return alive(region).stream().map(EntityInfo::of).toList();
    }

    /** A corpse stays in the world for a second. */
    static List<Entity> alive(Region region) {
        return region.world().getNearbyEntities(region.box().bounds(MARGIN)).stream()
                .filter(entity -> !entity.isDead())
                .toList();
    }

    private static EntityInfo of(Entity entity) {
        Double health = null;
        Double maxHealth = null;
        Map<String, List<Integer>> effects = new TreeMap<>();
        if (entity instanceof LivingEntity living) {
            health = living.getHealth();
            maxHealth = living.getAttribute(Attribute.MAX_HEALTH).getValue();
            for (PotionEffect effect : living.getActivePotionEffects()) {
                effects.put(effect.getType().getKey().getKey(), List.of(effect.getAmplifier(), effect.getDuration()));
            }
        }
        // On 1.21.4, getMemory throws for any mob whose brain lacks the key.
        Location bell = entity instanceof Villager villager ? villager.getMemory(MemoryKey.MEETING_POINT) : null;
        return new EntityInfo(
                entity.getUniqueId().toString(),
                entity.getType().getKey().getKey(),
                point(entity.getLocation()),
                entity.getWidth(),
                entity.getHeight(),
                health,
                maxHealth,
                entity instanceof Enemy,
                entity instanceof Ageable ageable && !ageable.isAdult(),
                effects,
                marks(entity),
                bell == null ? null : point(bell));
    }

    /** Signs that a person cares about this entity, in alphabetical order. */
    static List<String> marks(Entity entity) {
        Map<String, Boolean> marks = Map.of(
                "curing", entity instanceof ZombieVillager zombie && zombie.isConverting(),
                "leashed", entity instanceof LivingEntity living && living.isLeashed(),
                "named", entity.getCustomName() != null,
                "ridden", !entity.getPassengers().isEmpty(),
                "riding", entity.isInsideVehicle(),
                "tamed", entity instanceof Tameable pet && pet.isTamed(),
                "traded", entity instanceof Villager villager && villager.getVillagerExperience() > 0);
        return marks.keySet().stream().filter(marks::get).sorted().toList();
    }

    private static List<Double> point(Location location) {
        return List.of(location.getX(), location.getY(), location.getZ());
    }
}
