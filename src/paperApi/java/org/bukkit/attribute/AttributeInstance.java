package org.bukkit.attribute;

public interface AttributeInstance {
    double getValue();
}
