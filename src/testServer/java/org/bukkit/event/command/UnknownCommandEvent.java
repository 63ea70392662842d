package org.bukkit.event.command;

import org.bukkit.command.CommandSender;

/** The working version of the declared class. */
public class UnknownCommandEvent {
    private final CommandSender sender;

    public UnknownCommandEvent(CommandSender sender) {
        this.sender = sender;
    }

    public CommandSender getSender() {
        return sender;
    }
}
