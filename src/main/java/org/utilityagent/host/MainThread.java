package org.utilityagent.host;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.bukkit.plugin.IllegalPluginAccessException;
import org.bukkit.plugin.Plugin;

/** Runs work in a scheduler task and waits for it. Only there is a command's feedback synchronous. */
final class MainThread {
    private static final long POLL_MILLIS = 20;

    private final Plugin plugin;

    MainThread(Plugin plugin) {
        this.plugin = plugin;
    }

    /** Throws {@link CancellationException} once the plugin is disabled, because the task would then never run. */
    <T> T call(Callable<T> work) {
        try {
            Future<T> result = plugin.getServer().getScheduler().callSyncMethod(plugin, work);
            while (plugin.isEnabled() || result.isDone()) {
                try {
                    return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillWaiting) {
                    // Look again at whether the server is stopping.
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IllegalPluginAccessException disabled) {
            // The same as being disabled while waiting.
        }
        throw new CancellationException("the server is stopping");
    }

    void run(Runnable work) {
        call(Executors.callable(work));
    }
}
