package com.sk89q.worldguard.protection;

import com.sk89q.worldguard.protection.regions.ProtectedRegion;
import java.util.Set;

public interface ApplicableRegionSet {
    Set<ProtectedRegion> getRegions();
}
