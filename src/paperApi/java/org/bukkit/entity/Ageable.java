package org.bukkit.entity;

public interface Ageable extends LivingEntity {
    boolean isAdult();
}
