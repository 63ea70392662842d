package org.utilityagent.host;

import java.util.concurrent.atomic.AtomicInteger;
import org.utilityagent.world.Census;
import org.utilityagent.world.ChunkTickets;
import org.utilityagent.world.EventLog;
import org.utilityagent.world.Region;

/** Takes a village's sample in each game minute. It needs no worker, so a slow model cannot delay it. */
final class Sampler {
    /** It runs twice: to count, and again once all who were counted have been read. */
    private final class Sampling implements Runnable {
        private final long gameTime;
        private Census census;
        private boolean playerNear;

        Sampling(long gameTime) {
            this.gameTime = gameTime;
        }

        @Override
        public void run() {
            boolean isOver = true;
            try {
                if (census != null) {
                    eventLog.add(new EventLog.Sample(gameTime, census, playerNear));
                } else if (region.isWorldLoaded() && tickets.isHeld(region) && tickets.notTicking(region) == 0) {
                    count();
                    isOver = false;
                }
            } finally {
                underWay.addAndGet(isOver ? -1 : 0);
            }
        }

        private void count() {
            census = Census.withOutskirts(region);
            playerNear = region.isPlayerNear();
            for (Runnable entry : census.entries()) {
                main.later(entry);
            }
            main.later(this);
        }
    }

    private final Region region;
    private final MainThread main;
    private final ChunkTickets tickets;
    private final EventLog eventLog;
    private final AtomicInteger underWay = new AtomicInteger();

    Sampler(Region region, MainThread main, ChunkTickets tickets, EventLog eventLog) {
        this.region = region;
        this.main = main;
        this.tickets = tickets;
        this.eventLog = eventLog;
    }

    /** It goes first, so that a minute's sample never comes after commands that were later than the minute. */
    void begin(long gameTime) {
        underWay.incrementAndGet();
        main.first(new Sampling(gameTime));
    }

    boolean isBusy() {
        return underWay.get() > 0;
    }
}
