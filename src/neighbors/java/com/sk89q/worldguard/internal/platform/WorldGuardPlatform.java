package com.sk89q.worldguard.internal.platform;

import com.sk89q.worldguard.config.ConfigurationManager;
import com.sk89q.worldguard.protection.regions.RegionContainer;

public interface WorldGuardPlatform {
    ConfigurationManager getGlobalStateManager();

    RegionContainer getRegionContainer();
}
