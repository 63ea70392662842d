package org.utilityagent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.Location;
import org.bukkit.block.Block;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.command.ConsoleCommandSender;
import org.bukkit.command.TabExecutor;
import org.bukkit.entity.Player;
import org.utilityagent.host.PaperServerHost;

/** Passes {@code /utilityagent ...} to the agent, with who typed it and where they stand. */
final class RootCommand implements TabExecutor {
    private static final int SIGHT = 64;

    private final PaperServerHost host;

    RootCommand(PaperServerHost host) {
        this.host = host;
    }

    @Override
    public boolean onCommand(CommandSender sender, Command command, String label, String[] words) {
        Map<String, Object> event = new HashMap<>(Map.of("type", "command", "words", words, "caller", "console"));
        if (sender instanceof Player player) {
            Location place = player.getLocation();
            event.put("caller", player.getUniqueId().toString());
            event.put("caller_name", player.getName());
            event.put("world", place.getWorld().getUID().toString());
            event.put("position", List.of(place.getX(), place.getY(), place.getZ()));
            Block target = player.getTargetBlockExact(SIGHT);
            if (target != null) {
                event.put("looking_at", List.of(target.getX(), target.getY(), target.getZ()));
            }
        } else if (!(sender instanceof ConsoleCommandSender)) {
            // RCON hears only what is sent before this returns.
            sender.sendMessage("UtilityAgent will answer in the server's log.");
        }
        host.command(sender, event);
        return true;
    }

    @Override
    public List<String> onTabComplete(CommandSender sender, Command command, String label, String[] words) {
        return words.length == 0 ? List.of() : host.verbs().complete(sender, words);
    }
}
