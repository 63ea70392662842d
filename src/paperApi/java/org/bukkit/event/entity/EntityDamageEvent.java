package org.bukkit.event.entity;

import org.bukkit.damage.DamageSource;

public class EntityDamageEvent extends EntityEvent {
    private DamageSource source;
    private double amount;

    EntityDamageEvent() {}

    public DamageSource getDamageSource() {
        return source;
    }

    public final double getFinalDamage() {
        return amount;
    }
}
