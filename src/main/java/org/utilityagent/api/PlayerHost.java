package org.utilityagent.api;

/**
 * Players' screens, as an agent sees them. A player is named by id, and text is marked up as {@code
 * org.utilityagent.players.Chat} describes. Call it from any thread but the main one.
 */
public interface PlayerHost {
    /** The ids of all who are online, as JSON. */
    String online();

    /** False if the player is not online. */
    boolean tell(String player, String[] lines);

    /** As JSON: for each player in a box of a world, {@code [x1,y1,z1,x2,y2,z2]}, which of the permissions they have. */
    String around(String worldId, String box, String[] permissions);

    /** Opens a book that is no item, so no inventory changes. */
    void openBook(String player, String[] pages);

    /**
     * Shows marks, given as JSON, to one player, in place of any others. They end when their time is up, the village is
     * closed, or the player leaves that world or loses the permission.
     */
    void outline(VillageHost village, String player, String marks);

    /** False if the player was being shown nothing. */
    boolean endOutlineFor(String player);

    void endOutlinesOf(VillageHost village);
}
