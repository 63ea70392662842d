package org.utilityagent.host;

/**
 * Finds dawns in readings of the day clock, which sleeping, {@code /time} and plugins move either way. It needs no event
 * and no game rule, since both differ between the versions that we support.
 */
final class DawnWatch {
    enum Signal {
        NONE,
        DAWN,
        FROZEN
    }

    private static final long DAY = 24_000;
    private static final long DUSK = 12_000;
    private static final long FROZEN_AFTER = 600;

    private final long minimumGap;
    private long previous;
    private long lastWake;
    private long lastMoved = Long.MAX_VALUE;
    private boolean pending;
    private boolean toldFrozen;

    /** Carries on from the clock of the last day that ran. The gap, in game ticks, caps spending under /time spam. */
    DawnWatch(long fullTime, long gameTime, long minimumGap) {
        this.previous = fullTime;
        this.lastWake = gameTime;
        this.minimumGap = minimumGap;
    }

    /** A dawn that comes while the worker is busy is kept, and any number of them make one wake. */
    Signal read(long fullTime, long gameTime, boolean busy) {
        pending |= isNewMorning(fullTime);
        if (fullTime != previous || lastMoved > gameTime) {
            lastMoved = gameTime;
            toldFrozen = false;
        }
        previous = fullTime;
        // Game time runs backward only when the world goes back to a save, in which that wake never happened.
        if (gameTime < lastWake) {
            lastWake = gameTime - minimumGap;
        }
        if (pending && !busy && gameTime - lastWake >= minimumGap) {
            pending = false;
            lastWake = gameTime;
            return Signal.DAWN;
        }
        if (!toldFrozen && gameTime - lastMoved >= FROZEN_AFTER) {
            toldFrozen = true;
            return Signal.FROZEN;
        }
        return Signal.NONE;
    }

    private boolean isNewMorning(long now) {
        long hour = Math.floorMod(now, DAY);
        if (hour >= DUSK) {
            return false;
        }
        if (now < previous) {
            // On 1.21.4, "/time set day" just after dawn resets the day number. It is still the same morning.
            return hour < Math.floorMod(previous, DAY);
        }
        return Math.floorDiv(now, DAY) != Math.floorDiv(previous, DAY);
    }
}
