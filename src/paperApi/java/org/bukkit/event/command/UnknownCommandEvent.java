package org.bukkit.event.command;

import org.bukkit.command.CommandSender;

public class UnknownCommandEvent {
    UnknownCommandEvent() {}

    public native CommandSender getSender();
}
