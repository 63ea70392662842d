package org.bukkit.entity;

public interface Tameable extends Ageable {
    boolean isTamed();
}
