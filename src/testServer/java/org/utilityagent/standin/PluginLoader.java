package org.utilityagent.standin;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Looks for a class as Paper does: in the server, then in the plugin's jar, and then in the plugins before it. */
final class PluginLoader extends URLClassLoader {
    static final String NAME = "plugin";

    private final List<PluginLoader> others;

    PluginLoader(Path jar, List<PluginLoader> others) throws MalformedURLException {
        super(NAME, new URL[] {jar.toUri().toURL()}, PluginLoader.class.getClassLoader());
        this.others = others;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        for (PluginLoader other : others) {
            if (findResource(file) == null && other.findResource(file) != null) {
                return other.loadClass(name);
            }
        }
        return super.findClass(name);
    }
}
