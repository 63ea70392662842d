package org.bukkit.potion;

import org.bukkit.NamespacedKey;

public abstract class PotionEffectType {
    public abstract NamespacedKey getKey();
}
