package org.bukkit.entity;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.bukkit.Location;
import org.bukkit.command.CommandSender;
import org.bukkit.persistence.PersistentDataContainer;

public interface Entity extends CommandSender {
    UUID getUniqueId();

    EntityType getType();

    Location getLocation();

    double getWidth();

    double getHeight();

    String getCustomName();

    String getAsString();

    Set<String> getScoreboardTags();

    PersistentDataContainer getPersistentDataContainer();

    int getFireTicks();

    int getFreezeTicks();

    boolean isDead();

    boolean isInsideVehicle();

    boolean isInvulnerable();

    boolean isPersistent();

    List<Entity> getPassengers();

    boolean teleport(Location location);

    boolean spawnAt(Location location);

    void remove();
}
