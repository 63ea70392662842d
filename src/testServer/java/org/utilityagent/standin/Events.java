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
    private record Handler(Listener listener, Method method, Class<?> event, boolean ignoresCancelled) {}

    private final List<Handler> handlers = new ArrayList<>();
    private final Meter meter;

    Events(Meter meter) {
        this.meter = meter;
    }

    @Override
    public void registerEvents(Listener listener, Plugin plugin) {
        if (!plugin.isEnabled()) {
            throw new IllegalPluginAccessException("Plugin attempted to register " + listener + " while not enabled");
        }
        for (Method method : listener.getClass().getMethods()) {
            EventHandler mark = method.getAnnotation(EventHandler.class);
            if (mark != null) {
                handlers.add(new Handler(listener, method, method.getParameterTypes()[0], mark.ignoreCancelled()));
            }
        }
    }

    /** A cancelled event is one that some other plugin has vetoed. */
    void call(Object event, boolean cancelled) {
        for (Handler handler : handlers) {
            if (handler.event().isInstance(event) && !(cancelled && handler.ignoresCancelled())) {
                meter.plugin(() -> {
                    try {
                        handler.method().invoke(handler.listener(), event);
                    } catch (ReflectiveOperationException e) {
                        throw new LinkageError("Could not pass event to " + handler.listener(), e);
                    }
                });
            }
        }
    }
}
