package org.bukkit;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import net.kyori.adventure.text.Component;
import org.bukkit.block.data.BlockData;
import org.bukkit.command.CommandSender;
import org.bukkit.command.ConsoleCommandSender;
import org.bukkit.entity.Entity;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;
import org.bukkit.scheduler.BukkitScheduler;
import org.bukkit.structure.StructureManager;

public interface Server {
    boolean dispatchCommand(CommandSender sender, String line);

    CommandSender createCommandSender(Consumer<? super Component> feedback);

    ConsoleCommandSender getConsoleSender();

    World getWorld(UUID id);

    List<World> getWorlds();

    Entity getEntity(UUID id);

    Player getPlayer(UUID id);

    OfflinePlayer getOfflinePlayer(UUID id);

    Collection<? extends Player> getOnlinePlayers();

    BukkitScheduler getScheduler();

    PluginManager getPluginManager();

    String getName();

    String getVersion();

    String getMinecraftVersion();

    ServerTickManager getServerTickManager();

    boolean isPaused();

    void allowPausing(Plugin plugin, boolean allowed);

    BlockData createBlockData(String state);

    StructureManager getStructureManager();

    UnsafeValues getUnsafe();
}
