package org.bukkit.entity;

import java.util.Collection;
import org.bukkit.attribute.Attribute;
import org.bukkit.attribute.AttributeInstance;
import org.bukkit.block.Block;
import org.bukkit.entity.memory.MemoryKey;
import org.bukkit.potion.PotionEffect;

public interface LivingEntity extends Entity {
    double getHealth();

    AttributeInstance getAttribute(Attribute attribute);

    Collection<PotionEffect> getActivePotionEffects();

    boolean hasAI();

    boolean isLeashed();

    boolean isSleeping();

    boolean getRemoveWhenFarAway();

    <T> void setMemory(MemoryKey<T> key, T value);

    <T> T getMemory(MemoryKey<T> key);

    Block getTargetBlockExact(int reach);
}
