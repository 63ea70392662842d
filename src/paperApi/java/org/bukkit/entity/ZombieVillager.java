package org.bukkit.entity;

public interface ZombieVillager extends Enemy, Ageable {
    boolean isConverting();
}
