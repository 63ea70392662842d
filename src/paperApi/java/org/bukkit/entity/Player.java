package org.bukkit.entity;

import net.kyori.adventure.audience.Audience;
import org.bukkit.GameMode;
import org.bukkit.Particle;

public interface Player extends LivingEntity, Audience {
    GameMode getGameMode();

    String getName();

    <T> void spawnParticle(
            Particle particle,
            double x,
            double y,
            double z,
            int count,
            double offsetX,
            double offsetY,
            double offsetZ,
            double extra,
            T data,
            boolean force);
}
