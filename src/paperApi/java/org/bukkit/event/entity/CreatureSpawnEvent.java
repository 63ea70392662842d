package org.bukkit.event.entity;

public class CreatureSpawnEvent extends EntityEvent {
    public enum SpawnReason {
        BREEDING,
        COMMAND,
        CURED,
        CUSTOM,
        INFECTION,
        NATURAL,
        VILLAGE_DEFENSE,
        VILLAGE_INVASION
    }

    private SpawnReason reason;

    CreatureSpawnEvent() {}

    public SpawnReason getSpawnReason() {
        return reason;
    }
}
