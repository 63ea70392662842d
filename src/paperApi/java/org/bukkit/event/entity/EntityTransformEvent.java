package org.bukkit.event.entity;

import org.bukkit.entity.Entity;

public class EntityTransformEvent extends EntityEvent {
    private Entity into;

    EntityTransformEvent() {}

    public Entity getTransformedEntity() {
        return into;
    }
}
