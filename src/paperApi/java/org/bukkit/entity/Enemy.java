package org.bukkit.entity;

public interface Enemy extends LivingEntity {}
