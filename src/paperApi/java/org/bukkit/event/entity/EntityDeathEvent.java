package org.bukkit.event.entity;

import org.bukkit.damage.DamageSource;

public class EntityDeathEvent extends EntityEvent {
    private DamageSource source;

    EntityDeathEvent() {}

    public DamageSource getDamageSource() {
        return source;
    }
}
