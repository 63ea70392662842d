package org.bukkit.event.entity;

import org.bukkit.entity.Entity;

public abstract class EntityEvent {
    private Entity entity;

    EntityEvent() {}

    public Entity getEntity() {
        return entity;
    }
}
