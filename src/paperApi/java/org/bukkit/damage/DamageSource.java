package org.bukkit.damage;

import org.bukkit.entity.Entity;

public interface DamageSource {
    DamageType getDamageType();

    Entity getCausingEntity();
}
