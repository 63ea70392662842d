package org.bukkit.entity;

public interface ExperienceOrb extends Entity {}
