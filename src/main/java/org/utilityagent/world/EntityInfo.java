package org.utilityagent.world;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.bukkit.Location;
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

    /** Paper has no key for a kind that its own API does not know. */
    static String kind(Entity entity) {
        EntityType type = entity.getType();
        return type == EntityType.UNKNOWN ? "unknown" : type.getKey().getKey();
    }

    /** The place and the health are those of the census. */
    static EntityInfo of(Entity entity, Location place, double health) {
        double maxHealth = 0;
        Map<String, List<Integer>> effects = new TreeMap<>();
        if (entity instanceof LivingEntity living) {
            maxHealth = living.getAttribute(Attribute.MAX_HEALTH).getValue();
            for (PotionEffect effect : living.getActivePotionEffects()) {
                effects.put(effect.getType().getKey().getKey(), List.of(effect.getAmplifier(), effect.getDuration()));
            }
        }
        Location bell = entity instanceof Villager villager ? bellOf(villager) : null;
        return new EntityInfo(
                entity.getUniqueId().toString(),
                kind(entity),
                point(place),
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
    static Location bellOf(Villager villager) {
        try {
            Location bell = villager.getMemory(MemoryKey.MEETING_POINT);
            UUID world = villager.getLocation().getWorld().getUID();
            return bell != null && bell.getWorld().getUID().equals(world) ? bell : null;
        } catch (NullPointerException inAWorldThatIsNotLoaded) {
            return null;
        }
    }

    static List<Double> point(Location location) {
        return List.of(location.getX(), location.getY(), location.getZ());
    }
}
