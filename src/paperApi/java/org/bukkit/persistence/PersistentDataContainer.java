package org.bukkit.persistence;

public interface PersistentDataContainer {
    boolean isEmpty();
}
