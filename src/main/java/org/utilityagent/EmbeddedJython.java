package org.utilityagent;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import org.bukkit.plugin.Plugin;
import org.utilityagent.api.ServerHost;

/** Unpacks the bundled Jython and runs the agent's entry point in it. Slow, so never call it on the main thread. */
final class EmbeddedJython {
    /** A system property, since nothing else of ours outlasts the plugin's class loader. */
    private static final String STARTED = "org.utilityagent.jython.started";

    private EmbeddedJython() {}

    /** True once in the life of a JVM. A Jython is never freed, so each further one would leak about 60 MB. */
    static boolean claim() {
        return System.setProperty(STARTED, "true") == null;
    }

    static void start(Plugin plugin, ServerHost host) {
        try {
            Path jython = unpack(plugin, "jython.jar");
            Path python = unpack(plugin, "python.zip");
            // It sees the JDK and our Jython only, so ours and another plugin's never meet.
            ClassLoader loader =
                    new URLClassLoader(new URL[] {jython.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass("org.utilityagent.jython.Launcher")
                    .getMethod("launch", String.class, Object.class)
                    .invoke(null, python.toAbsolutePath().toString(), host);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Python could not start", e);
        }
    }

    /** Leaves an identical file alone, because on Windows it cannot be replaced while anything holds it open. */
    private static Path unpack(Plugin plugin, String name) throws IOException {
        Path file = plugin.getDataFolder().toPath().resolve(".runtime").resolve(name);
        try (InputStream bundled = plugin.getResource("runtime/" + name)) {
            byte[] bytes = bundled.readAllBytes();
            if (!Files.exists(file) || !Arrays.equals(bytes, Files.readAllBytes(file))) {
                Files.createDirectories(file.getParent());
                Path partial = Files.write(file.resolveSibling(name + ".part"), bytes);
                Files.move(partial, file, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return file;
    }
}
