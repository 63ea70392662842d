package org.utilityagent.neighbors;

import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Logger;
import org.bukkit.Location;
import org.utilityagent.world.BlockCopy;
import org.utilityagent.world.Editor;
import org.utilityagent.world.Region;

/** Tells CoreProtect, if it is there, of each block that changed. A fault in that never stops an edit or an undo. */
public final class EditLog {
    private static final int SLICE = 16;
    private static final int FIRST_CODE = 0x100;

    private record Change(Region region, int x, int y, int z, String before, String after) {}

    private final Logger logger;
    private final CoreProtectLog coreProtect;
    private final Queue<Change> untold = new ConcurrentLinkedQueue<>();
    private boolean isFailing;

    EditLog(Logger logger, CoreProtectLog coreProtect) {
        this.logger = logger;
        this.coreProtect = coreProtect;
    }

    /** On the main thread, in the tick of the edit. */
    public void beforeEdit(Region region, Editor.Capture capture) {
        if (coreProtect == null || capture == null) {
            return;
        }
        try {
            for (String holder : capture.contents().keySet()) {
                String[] at = holder.split(" ", 3);
                coreProtect.watchContainer(new Location(
                        region.world(), Integer.parseInt(at[0]), Integer.parseInt(at[1]), Integer.parseInt(at[2])));
            }
        } catch (RuntimeException | LinkageError e) {
            warn(e);
        }
    }

    /** Off the main thread. The two are copies of the same box, or null if the edit could change no block. */
    public void afterEdit(Region region, BlockCopy before, BlockCopy after, Slicer main) {
        if (coreProtect == null || before == null) {
            return;
        }
        int changes = queue(region, before.toGrid(), after.toGrid());
        try {
            main.each(Collections.nCopies((changes + SLICE - 1) / SLICE, SLICE), this::tell);
        } catch (CancellationException stopping) {
            // The edit is made, so its receipt must still get back. The rest is told as the plugin is disabled.
        }
    }

    private int queue(Region region, BlockCopy.Grid before, BlockCopy.Grid after) {
        List<Integer> box = before.box();
        int cell = 0;
        int changes = 0;
        for (int x = box.get(0); x <= box.get(3); x++) {
            for (int z = box.get(2); z <= box.get(5); z++) {
                for (int y = box.get(1); y <= box.get(4); y++, cell++) {
                    if (!stateOf(before, cell).equals(stateOf(after, cell))) {
                        untold.add(new Change(region, x, y, z, stateOf(before, cell), stateOf(after, cell)));
                        changes++;
                    }
                }
            }
        }
        return changes;
    }

    private static String stateOf(BlockCopy.Grid grid, int cell) {
        return grid.palette().get(grid.cells().charAt(cell) - FIRST_CODE);
    }

    /** On the main thread. Returns whether that was all. */
    boolean tell(int most) {
        for (int told = 0; told < most && !untold.isEmpty(); told++) {
            Change change = untold.remove();
            try {
                Location place = new Location(change.region().world(), change.x(), change.y(), change.z());
                coreProtect.record(place, change.before(), change.after());
                isFailing = false;
            } catch (RuntimeException | LinkageError e) {
                warn(e);
            }
        }
        return untold.isEmpty();
    }

    private void warn(Throwable fault) {
        if (!isFailing) {
            logger.warning("CoreProtect is not recording the agent's edits: " + Neighbors.inWords(fault) + ".");
        }
        isFailing = true;
    }
}
