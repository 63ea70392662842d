package org.utilityagent.host;

import org.bukkit.Server;
import org.bukkit.ServerTickManager;

/** Sprints the server, and leaves alone a sprint that somebody else began. Main thread only. */
final class Sprint {
    private final Server server;
    private boolean ours;

    Sprint(Server server) {
        this.server = server;
    }

    void run(int ticks) {
        stop();
        ServerTickManager manager = server.getServerTickManager();
        if (ticks > 0 && !manager.isSprinting()) {
            manager.requestGameToSprint(ticks);
            ours = true;
        }
    }

    /** A sprint has no owner, so once ours has run out, the next one must not be taken for it. */
    void tick() {
        ours = ours && server.getServerTickManager().isSprinting();
    }

    void stop() {
        if (ours) {
            ours = false;
            server.getServerTickManager().stopSprinting();
        }
    }
}
