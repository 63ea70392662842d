package org.utilityagent.standin;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.plugin.IllegalPluginAccessException;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;

/** Finds listeners' methods by their annotation, as Paper does. */
final class Events implements PluginManager {
    private final List<Listener> listeners = new ArrayList<>();

    @Override
    public void registerEvents(Listener listener, Plugin plugin) {
        if (!plugin.isEnabled()) {
            throw new IllegalPluginAccessException("Plugin attempted to register " + listener + " while not enabled");
        }
        listeners.add(listener);
    }

    void call(Object event) {
        for (Listener listener : listeners) {
            for (Method method : listener.getClass().getMethods()) {
                if (method.isAnnotationPresent(EventHandler.class) && method.getParameterTypes()[0].isInstance(event)) {
                    try {
                        method.invoke(listener, event);
                    } catch (ReflectiveOperationException e) {
                        throw new LinkageError("Could not pass event to " + listener, e);
                    }
                }
            }
        }
    }
}
