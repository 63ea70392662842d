package org.utilityagent.neighbors;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.coreprotect.CoreProtect;
import net.coreprotect.CoreProtectAPI;
import org.bukkit.Location;
import org.bukkit.Server;
import org.bukkit.World;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.block.data.BlockData;
import org.bukkit.plugin.Plugin;
import org.utilityagent.world.Box;

/** Commands fire no events, so CoreProtect sees only what it is told. But for the check, call it on the main thread. */
final class CoreProtectLog implements Neighbor {
    /** No player's name can begin so. */
    static final String USER = "#utilityagent";

    private static final int OLDEST_API = 10;
    private static final int SECONDS_BACK = 60;
    private static final Set<String> AIR = Set.of("minecraft:air", "minecraft:cave_air", "minecraft:void_air");

    private final Server server;
    private final CoreProtectAPI api;
    private final Map<String, BlockData> parsed = new HashMap<>();

    CoreProtectLog(Plugin coreProtect) {
        server = coreProtect.getServer();
        api = ((CoreProtect) coreProtect).getAPI();
        if (api.APIVersion() < OLDEST_API) {
            throw new IllegalStateException("it is older than 22.4");
        }
    }

    /** CoreProtect notes what is in it now, and later records the difference. It passes over any other block. */
    void watchContainer(Location place) {
        api.logContainerTransaction(USER, place);
    }

    /** A placement records nothing of what it replaced, and a rollback needs both. */
    void record(Location place, String before, String after) {
        requireApi();
        if (!AIR.contains(before)) {
            api.logRemoval(USER, stateAt(place, before));
        }
        if (!AIR.contains(after)) {
            api.logPlacement(USER, stateAt(place, after));
        }
    }

    /** The world has moved on by now, so the block is made from its text. */
    private BlockState stateAt(Location place, String text) {
        if (!parsed.containsKey(text)) {
            parsed.put(text, server.createBlockData(text));
        }
        return parsed.get(text).createBlockState().copy(place);
    }

    private void requireApi() {
        if (!api.isEnabled()) {
            throw new IllegalStateException("api-enabled is false in its config.yml");
        }
    }

    @Override
    public void check(World world, Box box) {
        requireApi();
        Block block =
                world.getBlockAt((box.x1() + box.x2()) >> 1, (box.y1() + box.y2()) >> 1, (box.z1() + box.z2()) >> 1);
        List<String[]> rows = new ArrayList<>(api.queueLookup(block));
        rows.addAll(api.blockLookup(block, SECONDS_BACK));
        if (rows.stream().noneMatch(row -> USER.equals(api.parseResult(row).getPlayer()))) {
            throw new IllegalStateException("its lookup does not show a block that was just changed");
        }
    }
}
