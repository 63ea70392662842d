package org.bukkit.entity;

import org.bukkit.NamespacedKey;

public enum EntityType {
    ;

    public native NamespacedKey getKey();
}
