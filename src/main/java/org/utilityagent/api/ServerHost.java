package org.utilityagent.api;

/**
 * The server, as an agent sees it. Everything crosses as text, mostly JSON, so the agent needs none of Bukkit's classes.
 * Call it from any thread but the main one.
 */
public interface ServerHost {
    /** Sends events to the agent from now on, the first being {@code attached}. */
    void attach(Agent agent);

    /** Replaces the table of verbs, from which permissions are checked and words are completed. */
    void declare(String verbs);

    /** Runs a job after the others of the same lane. Each lane is a thread, and {@code control} is the commands'. */
    void submit(String lane, Runnable job);

    /** Closes every village, stops sending events, and leaves the server to its own pace. */
    void detach();

    /** The plugin's folder. */
    String folder();

    /** The versions, the loaded worlds, how many players are online, and whether the server is paused. */
    String describe();

    /** The names of the installed plugins that we work with. */
    String[] neighbors();

    /** Replaces what PlaceholderAPI answers: a JSON object, whose keys are in small letters and lack our prefix. */
    void publish(String placeholders);

    /** Opens a box of a world: {@code [x1,y1,z1,x2,y2,z2]}, inclusive. Commands will run from its middle. */
    VillageHost open(String name, String worldId, String box);

    PlayerHost players();

    /** Whether to send a {@code lookout} event every five seconds. */
    void keepLookout(boolean on);

    /** The world and position of each player who is in a world with dawns, and is no spectator. */
    String whereabouts();

    /** For each villager in the loaded part of a box, the bell that it gathers at. */
    String meetingPoints(String worldId, String box);

    /** Sprints the whole server for this many ticks. With 0, it ends a sprint that was begun here. */
    void sprint(int ticks);

    /** The listener for the live page. A detach closes it. */
    WebHost web();

    /** The most nanoseconds for which queued work has held the main thread in one tick, since this was last asked. */
    long takeLongestTick();

    /** Whether to keep an empty server from pausing. */
    void keepAwake(boolean awake);

    /** Sends lines, which may hold color codes, to the player with this id or to the console. */
    void reply(String caller, String[] lines);

    /** Sends lines to the log, without their colors, and to every admin who is online. */
    void announce(String[] lines);

    /**
     * Tells lines as {@link #reply} does, or with no caller as {@link #announce} does. Returns JSON: whom they went
     * {@code to}, and the moment {@code at} which they did. Each command carries its moment on the same count.
     */
    String show(String caller, String[] lines);
    /** Writes to the log alone. */
    void warn(String text);
}
