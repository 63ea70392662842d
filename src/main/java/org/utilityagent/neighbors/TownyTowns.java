package org.utilityagent.neighbors;

import com.palmergames.bukkit.towny.Towny;
import com.palmergames.bukkit.towny.TownyAPI;
import com.palmergames.bukkit.towny.object.Coord;
import com.palmergames.bukkit.towny.object.Town;
import java.util.ArrayList;
import java.util.List;
import org.bukkit.Location;
import org.bukkit.World;
import org.bukkit.plugin.Plugin;
import org.utilityagent.world.Box;

/** A town is made of square plots, whose size is a setting of Towny's. */
final class TownyTowns implements Protection {
    private final Towny towny;

    TownyTowns(Plugin towny) {
        this.towny = (Towny) towny;
    }

    @Override
    public List<Part> claimsIn(World world, Box box) {
        if (towny.isError()) { // It stays enabled, and calls all the land that it could not load wilderness.
            throw new IllegalStateException("it is in safe mode");
        }
        TownyAPI api = TownyAPI.getInstance();
        List<Part> parts = new ArrayList<>();
        if (!api.isTownyWorld(world)) {
            return parts;
        }
        int size = Coord.getCellSize();
        for (int x = Math.floorDiv(box.x1(), size) * size; x <= box.x2(); x += size) {
            for (int z = Math.floorDiv(box.z1(), size) * size; z <= box.z2(); z += size) {
                Town town = api.getTown(new Location(world, x, box.y1(), z));
                if (town != null) {
                    parts.add(new Part(town.getName(), new Box(x, box.y1(), z, x + size - 1, box.y2(), z + size - 1)));
                }
            }
        }
        return parts;
    }
}
