package org.utilityagent.standin.neighbors;

import com.sk89q.worldedit.math.BlockVector3;
import com.sk89q.worldedit.world.World;
import com.sk89q.worldguard.WorldGuard;
import com.sk89q.worldguard.config.ConfigurationManager;
import com.sk89q.worldguard.config.WorldConfiguration;
import com.sk89q.worldguard.internal.platform.WorldGuardPlatform;
import com.sk89q.worldguard.protection.flags.Flags;
import com.sk89q.worldguard.protection.flags.StateFlag;
import com.sk89q.worldguard.protection.managers.RegionManager;
import com.sk89q.worldguard.protection.regions.ProtectedCuboidRegion;
import com.sk89q.worldguard.protection.regions.ProtectedRegion;
import com.sk89q.worldguard.protection.regions.RegionContainer;
import java.util.Locale;
import org.bukkit.plugin.java.JavaPlugin;

/** Its command changes the regions of the main world. */
public final class WorldGuardPlugin extends JavaPlugin implements WorldGuardPlatform {
    private final RegionContainer container = new RegionContainer() {};
    private final WorldConfiguration settings = new WorldConfiguration() {};
    private final RegionManager manager = RegionManager.standIn();

    @Override
    public void onLoad() {
        WorldGuard.getInstance().getFlagRegistry().register(Flags.BUILD);
        WorldGuard.getInstance().getFlagRegistry().register(Flags.PASSTHROUGH);
    }

    @Override
    public void onEnable() {
        WorldGuard.getInstance().standInEnable(this);
        getServer()
                .getWorlds()
                .forEach(world -> container.standInManagers.put(world.getName(), RegionManager.standIn()));
        container.standInManagers.put("world", manager);
        add(ProtectedRegion.standInDiamond("__global__", 0, 0, -1));
        Console.answer(this, "rg", this::run);
    }

    private Object run(String verb, Console.Words words) {
        String id = words.hasMore() ? words.word() : "";
        ProtectedRegion region = manager.getRegion(id);
        switch (verb) {
            case "define" -> add(new ProtectedCuboidRegion(id, corner(words), corner(words)));
            case "diamond" -> add(ProtectedRegion.standInDiamond(id, words.number(), words.number(), words.number()));
            case "remove" -> manager.standInRegions.remove(id);
            case "flag" ->
                region.standInFlags.put(
                        WorldGuard.getInstance().getFlagRegistry().get(words.word()),
                        StateFlag.State.valueOf(words.word().toUpperCase(Locale.ROOT)));
            case "setpriority" -> region.standInPriority = words.number();
            case "setparent" -> region.standInParent = manager.getRegion(words.word());
            case "addmember" -> region.standInHasMembers = true;
            case "fail" -> container.standInManagers.remove("world");
            case "mend" -> container.standInManagers.put("world", manager);
            case "off" -> settings.useRegions = false;
            default -> throw new IllegalArgumentException(verb);
        }
        return "done";
    }

    private void add(ProtectedRegion region) {
        manager.standInRegions.put(region.getId(), region);
    }

    private static BlockVector3 corner(Console.Words words) {
        return BlockVector3.at(words.number(), words.number(), words.number());
    }

    @Override
    public ConfigurationManager getGlobalStateManager() {
        return new ConfigurationManager() {
            @Override
            public WorldConfiguration get(World world) {
                return settings;
            }
        };
    }

    @Override
    public RegionContainer getRegionContainer() {
        return container;
    }
}
