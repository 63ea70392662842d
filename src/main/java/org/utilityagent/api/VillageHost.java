package org.utilityagent.api;

/** One box of one world, with its own worker thread. Its chunks stay loaded from the first read until it is closed. */
public interface VillageHost {
    /**
     * Sends the agent a {@code dawn} event at each dawn after the given reading of the clock, a {@code minute} event in
     * each game minute, and a {@code closing} event at the end. From now on there is news.
     */
    void watchForDawn(long fullTime, long gameTime, long minimumGap);

    /** Makes that watch read the day clock as so many ticks ahead. The world's own clock is not touched. */
    void shiftClock(long ticks);

    /** Runs a job on this village's worker, after any that are waiting, unless the village has been closed by then. */
    void submit(Runnable job);

    /** Whether the worker has a job in hand or waiting. */
    boolean isBusy();

    /** Whether the village was closed, or the server is stopping. Long work should poll this. */
    boolean isClosed();

    String clock();

    /** Whether the box can be held without any chunk being generated. Asking holds none, and generates none. */
    boolean isExplored();

    /**
     * Loads the chunks and copies their blocks. Those never generated stay unknown. It gives the box and palette as JSON,
     * then a character for each block, and then a 1 or a 0 for whether block light reaches it.
     */
    String[] blocks();

    /** Everything in and just around the box, players included. */
    String entities();

    /** The samples and events since they were last taken. It works on a closed village too. */
    String news();

    /** The entities, whether a player is near, and the news, all from one tick. */
    String rollCall();

    /** Dispatches commands that change nothing, such as tests and dry runs, and returns the feedback of each. */
    String ask(String commands);

    /** Copies all that a change to the scope could destroy. */
    String capture(String scope);

    /**
     * In one tick: checks that the scope still has the captured fingerprint, makes the edits, and reads the result.
     * Returns null, with no edit made, if the fingerprint differs or a villager had first to be woken.
     */
    String apply(String scope, String fingerprint, String edits);

    /** The parts of the box that other plugins protect now. It loads no chunk. */
    String claims();

    /** For the self-test, which has just changed the block in the middle. Returns what is wrong with that plugin, or null. */
    String checkNeighbor(String name);

    /** Whether two saved blocks hold the same, though different versions of the game may have saved them. */
    boolean areAlike(String contents, String other);

    /** Fires the dawn event for other plugins. */
    void tellDawn(int day, double utility);

    /** Fires the about-to-act event, and returns false if a plugin canceled it. */
    boolean mayAct(int day, String plan, String[] commands);

    /** Removes the self-test's blocks and creatures from the box, and returns how many there were. */
    int sweep(String litter);

    /** Does so when this is closed, or as the server stops. */
    void sweepAtClose(String litter);

    void close();
}
