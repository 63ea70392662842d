package org.bukkit.structure;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

public interface StructureManager {
    Structure createStructure();

    Structure loadStructure(InputStream input) throws IOException;

    void saveStructure(OutputStream output, Structure structure) throws IOException;
}
