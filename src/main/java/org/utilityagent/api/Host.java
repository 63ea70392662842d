package org.utilityagent.api;

/**
 * The server, as an agent sees it. Everything crosses as text, mostly JSON, so the agent needs none of Bukkit's classes.
 * Call it from any thread but the main one.
 */
public interface Host {
    /** Sends events to the agent from now on, the first being {@code attached}. The verbs are for tab completion. */
    void attach(Agent agent, String[] verbs);

    /** Closes every site and stops sending events. */
    void detach();

    /** The plugin's folder. */
    String folder();

    /** The game's version and the loaded worlds. */
    String describe();

    /** Opens a box of a world: {@code [x1,y1,z1,x2,y2,z2]}, inclusive. Commands will run from its middle. */
    Site open(String name, String worldId, String box);

    /** Sends a line to the player with this id, or to the console. */
    void reply(String caller, String line);

    /** Sends a line to the log and to every admin who is online. */
    void announce(String line);

    /** Writes to the log alone. */
    void warn(String text);
}
