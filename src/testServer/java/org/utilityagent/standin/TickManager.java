package org.utilityagent.standin;

import org.bukkit.ServerTickManager;

/** Each method's answer is whether a sprint was under way, and never whether it worked. */
record TickManager(Sandbox sandbox) implements ServerTickManager {
    @Override
    public boolean isSprinting() {
        return sandbox.ask("is_sprinting").getAsBoolean();
    }

    @Override
    public boolean requestGameToSprint(int ticks) {
        return sandbox.ask("sprint", ticks).getAsBoolean();
    }

    @Override
    public boolean stopSprinting() {
        return requestGameToSprint(0);
    }
}
