package org.bukkit.entity;

import org.bukkit.Keyed;

public interface Villager extends Ageable {
    interface Profession extends Keyed {}

    Profession getProfession();

    int getVillagerExperience();

    void wakeup();
}
