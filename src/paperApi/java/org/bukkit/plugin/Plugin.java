package org.bukkit.plugin;

import java.io.File;
import java.io.InputStream;
import java.util.logging.Logger;
import org.bukkit.Server;

public interface Plugin {
    Server getServer();

    Logger getLogger();

    File getDataFolder();

    InputStream getResource(String name);

    boolean isEnabled();
}
