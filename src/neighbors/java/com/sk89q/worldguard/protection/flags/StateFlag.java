package com.sk89q.worldguard.protection.flags;

public class StateFlag extends Flag<StateFlag.State> {
    public enum State {
        ALLOW,
        DENY
    }

    public StateFlag(String name, boolean allowedByDefault) {
        super(name);
    }
}
