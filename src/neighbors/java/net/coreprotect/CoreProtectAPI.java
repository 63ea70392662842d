package net.coreprotect;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.utilityagent.standin.neighbors.Console;

public class CoreProtectAPI {
    public static class ParseResult {
        private final String[] row;

        ParseResult(String[] row) {
            this.row = row;
        }

        public String getPlayer() {
            return row[1];
        }
    }

    /** Each has a place, a user, what was done, and a block. */
    final List<String[]> rows = Collections.synchronizedList(new ArrayList<>());

    volatile boolean isOn = true;
    volatile boolean losesRows;

    public int APIVersion() {
        return 11;
    }

    public boolean isEnabled() {
        return isOn;
    }

    /** Nothing of what it replaced is recorded. */
    public boolean logPlacement(String user, BlockState block) {
        return log(block.getLocation(), user, "placed", block.getBlockData().getAsString());
    }

    public boolean logRemoval(String user, BlockState block) {
        return log(block.getLocation(), user, "removed", block.getBlockData().getAsString());
    }

    public boolean logContainerTransaction(String user, Location place) {
        return log(place, user, "opened", "container");
    }

    private boolean log(Location place, String user, String deed, String block) {
        Console.requireMainThread();
        String at = key(place.getWorld(), place.getBlockX(), place.getBlockY(), place.getBlockZ());
        return isOn && (losesRows || rows.add(new String[] {at, user, deed, block}));
    }

    public List<String[]> queueLookup(Block block) {
        return new ArrayList<>();
    }

    /** Null while the API is off. */
    public List<String[]> blockLookup(Block block, int seconds) {
        String at = key(block.getWorld(), block.getX(), block.getY(), block.getZ());
        return isOn
                ? List.copyOf(rows).stream().filter(row -> row[0].equals(at)).toList()
                : null;
    }

    public ParseResult parseResult(String[] row) {
        return new ParseResult(row);
    }

    private static String key(World world, int x, int y, int z) {
        return world.getName() + " " + x + " " + y + " " + z;
    }
}
