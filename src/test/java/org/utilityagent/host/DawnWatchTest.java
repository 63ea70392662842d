package org.utilityagent.host;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class DawnWatchTest {
    private static final long DAY = 24_000;
    private static final long GAP = 1_200;

    private long clock = 5 * DAY + 10;
    private long ticks = 1_000_000;
    private boolean busy;
    private final DawnWatch watch = new DawnWatch(clock, ticks, GAP);

    /** Polls as the host does, once a second, and returns the signals. */
    private List<DawnWatch.Signal> pass(long duration, boolean clockRuns) {
        List<DawnWatch.Signal> signals = new ArrayList<>();
        for (long passed = 0; passed < duration; passed += 20) {
            ticks += 20;
            clock += clockRuns ? 20 : 0;
            signals.add(watch.read(clock, ticks, busy));
        }
        return signals;
    }

    private int dawnsIn(long duration) {
        return Collections.frequency(pass(duration, true), DawnWatch.Signal.DAWN);
    }

    @Test
    void eachDayHasOneDawn() {
        assertEquals(0, dawnsIn(DAY - 40));
        assertEquals(10, dawnsIn(10 * DAY - 20));
    }

    @Test
    void sleepingBringsOneDawn() {
        assertEquals(0, dawnsIn(13_000));
        clock = 6 * DAY;
        assertEquals(1, dawnsIn(DAY - 100));
    }

    @Test
    void settingTheTimeBackToMorningIsADawn() {
        assertEquals(0, dawnsIn(15_000));
        clock = 1_000;
        assertEquals(1, dawnsIn(20_000));
    }

    @Test
    void resettingTheDayNumberJustAfterDawnIsTheSameMorning() {
        clock = 1_000;
        assertEquals(0, dawnsIn(20_000));
        assertEquals(1, dawnsIn(4_000));
    }

    @Test
    void settingTheTimeToNightIsNoDawnAndLosesNone() {
        clock = 13_000;
        assertEquals(0, dawnsIn(10_000));
        assertEquals(1, dawnsIn(2_000));
    }

    @Test
    void spamIsHeldToOneWakeForEachGap() {
        int wakes = 0;
        for (int second = 0; second < 600; second++) {
            clock += DAY - 20;
            wakes += dawnsIn(20);
        }
        assertEquals(600 * 20 / GAP, wakes);
    }

    @Test
    void dawnsWhileBusyMakeOneWakeAfterward() {
        busy = true;
        assertEquals(0, dawnsIn(3 * DAY + 13_000));
        busy = false;
        assertEquals(1, dawnsIn(5_000));
    }

    @Test
    void aFrozenClockIsReportedOnceAndDawnsResume() {
        List<DawnWatch.Signal> signals = pass(3 * DAY, false);
        assertEquals(1, Collections.frequency(signals, DawnWatch.Signal.FROZEN));
        assertEquals(0, Collections.frequency(signals, DawnWatch.Signal.DAWN));
        assertEquals(1, dawnsIn(DAY));
    }

    @Test
    void aWorldRestoredFromABackupStillHasDawns() {
        ticks = 0;
        clock = DAY - 100;
        assertEquals(1, dawnsIn(200));
    }

    @Test
    void aDawnThatACrashRolledBackComesAgainOnTime() {
        ticks -= 90;
        clock -= 90;
        assertEquals(0, dawnsIn(60));
        assertEquals(1, dawnsIn(40));
    }
}
