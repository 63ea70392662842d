package org.bukkit.command;

import java.util.Arrays;
import java.util.List;

/** The working version of the declared class. */
public final class PluginCommand extends Command {
    private final String permission;
    private CommandExecutor executor;

    public PluginCommand(String name, String permission) {
        super(name);
        this.permission = permission;
    }

    public void setExecutor(CommandExecutor executor) {
        this.executor = executor;
    }

    /** With no completer of its own, a command asks its executor. */
    public List<String> complete(CommandSender sender, String label, String[] words) {
        return permits(sender) && executor instanceof TabCompleter completer
                ? completer.onTabComplete(sender, this, label, words)
                : List.of();
    }

    public void execute(CommandSender sender, String label, String[] words) {
        if (permits(sender)) {
            executor.onCommand(sender, this, label, words);
        } else {
            sender.sendMessage("You do not have permission to use this command.");
        }
    }

    private boolean permits(CommandSender sender) {
        return permission == null || Arrays.stream(permission.split(";")).anyMatch(sender::hasPermission);
    }
}
