package org.bukkit.command;

public final class PluginCommand extends Command {
    PluginCommand(String name) {
        super(name);
    }

    public native void setExecutor(CommandExecutor executor);
}
