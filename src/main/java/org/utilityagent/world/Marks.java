package org.utilityagent.world;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.bukkit.entity.Enemy;
import org.bukkit.entity.Entity;
import org.bukkit.entity.LivingEntity;
import org.bukkit.entity.Mob;
import org.bukkit.entity.Tameable;
import org.bukkit.entity.Villager;
import org.bukkit.entity.ZombieVillager;

/** Signs that a person or another plugin cares about an entity. The agent's {@code marks.py} says what each means. */
final class Marks {
    private static final Pattern EXPERIENCE = Pattern.compile("[{,]Xp:[1-9]");

    private Marks() {}

    /** In alphabetical order. */
    static List<String> of(Entity entity) {
        List<String> marks = new ArrayList<>();
        mark(marks, "curing", entity instanceof ZombieVillager zombie && zombie.isConverting());
        mark(marks, "invulnerable", entity instanceof Mob && entity.isInvulnerable());
        mark(marks, "leashed", entity instanceof LivingEntity living && living.isLeashed());
        mark(marks, "mindless", entity instanceof Mob mob && !mob.hasAI());
        mark(marks, "named", entity.getCustomName() != null);
        mark(marks, "persistent", entity instanceof Enemy && entity instanceof Mob mob && !mob.getRemoveWhenFarAway());
        mark(marks, "ridden", !entity.getPassengers().isEmpty());
        mark(marks, "riding", entity.isInsideVehicle());
        mark(marks, "tagged", entity instanceof Mob && isTagged(entity));
        mark(marks, "tamed", entity instanceof Tameable pet && pet.isTamed());
        mark(marks, "traded", hasTraded(entity));
        mark(marks, "unsaved", entity instanceof Mob && !entity.isPersistent());
        return marks;
    }

    private static boolean isTagged(Entity entity) {
        return !entity.getScoreboardTags().isEmpty()
                || !entity.getPersistentDataContainer().isEmpty();
    }

    /** A zombie villager keeps its experience, which only its NBT shows. One that is never saved may have no NBT. */
    private static boolean hasTraded(Entity entity) {
        if (entity instanceof ZombieVillager) {
            String nbt = entity.getAsString();
            return nbt != null && EXPERIENCE.matcher(nbt).find();
        }
        return entity instanceof Villager villager && villager.getVillagerExperience() > 0;
    }

    private static void mark(List<String> marks, String mark, boolean applies) {
        if (applies) {
            marks.add(mark);
        }
    }
}
