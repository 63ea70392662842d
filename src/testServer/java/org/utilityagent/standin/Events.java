package org.utilityagent.standin;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bukkit.event.Cancellable;
import org.bukkit.event.Event;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.plugin.IllegalPluginAccessException;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;

/** Finds listeners' methods by their annotation, as Paper does. */
final class Events implements PluginManager {
    private record Handler(Listener listener, Method method, Class<?> event, boolean ignoresCancelled) {}

    private final List<Handler> handlers = new ArrayList<>();
    final Map<String, Plugin> plugins = new HashMap<>();
    private final Sandbox sandbox;

    Events(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    void clear() {
        handlers.clear();
        plugins.clear();
    }

    @Override
    public Plugin getPlugin(String name) {
        return plugins.get(name);
    }

    @Override
    public void registerEvents(Listener listener, Plugin plugin) {
        if (!plugin.isEnabled()) {
            throw new IllegalPluginAccessException("Plugin attempted to register " + listener + " while not enabled");
        }
        for (Method method : listener.getClass().getMethods()) {
            EventHandler mark = method.getAnnotation(EventHandler.class);
            if (mark != null) {
                requireHandlerList(method.getParameterTypes()[0]);
                handlers.add(new Handler(listener, method, method.getParameterTypes()[0], mark.ignoreCancelled()));
            }
        }
    }

    /** Paper finds the listeners of a plugin's own event through a static method of this name. */
    private static void requireHandlerList(Class<?> event) {
        boolean hasList = Arrays.stream(event.getDeclaredMethods())
                .anyMatch(it -> it.getName().equals("getHandlerList") && Modifier.isStatic(it.getModifiers()));
        if (Event.class.isAssignableFrom(event) && !hasList) {
            throw new IllegalPluginAccessException("Unable to find handler list for event " + event.getName());
        }
    }

    @Override
    public void callEvent(Event event) {
        sandbox.requireMainThread("event");
        call(event, false);
    }

    /** A cancelled event is one that some other plugin has vetoed. */
    void call(Object event, boolean cancelled) {
        for (Handler handler : handlers) {
            boolean vetoed = cancelled || (event instanceof Cancellable it && it.isCancelled());
            if (handler.event().isInstance(event) && !(vetoed && handler.ignoresCancelled())) {
                sandbox.meter.plugin(() -> {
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
