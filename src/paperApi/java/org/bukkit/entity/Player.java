package org.bukkit.entity;

import org.bukkit.GameMode;

public interface Player extends LivingEntity {
    GameMode getGameMode();
}
