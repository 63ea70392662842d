package org.utilityagent.standin;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.bukkit.plugin.IllegalPluginAccessException;
import org.bukkit.plugin.Plugin;
import org.bukkit.scheduler.BukkitScheduler;
import org.bukkit.scheduler.BukkitTask;

/** Runs tasks on the main thread, no sooner than the next tick. */
final class Scheduler implements BukkitScheduler {
    private static final class Task implements BukkitTask {
        private final Runnable work;
        private final long period;
        private long ticksLeft;
        private volatile boolean finished;

        Task(Runnable work, long delay, long period) {
            this.work = work;
            this.ticksLeft = delay;
            this.period = period;
        }

        @Override
        public void cancel() {
            finished = true;
        }
    }

    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();

    @Override
    public BukkitTask runTaskTimer(Plugin plugin, Runnable work, long delay, long period) {
        if (!plugin.isEnabled()) {
            throw new IllegalPluginAccessException("Plugin attempted to register task while disabled");
        }
        Task task = new Task(work, delay, period);
        tasks.add(task);
        return task;
    }

    @Override
    public <T> Future<T> callSyncMethod(Plugin plugin, Callable<T> work) {
        FutureTask<T> result = new FutureTask<>(work);
        runTaskTimer(plugin, result, 0, -1);
        return result;
    }

    void tick() {
        for (Task task : List.copyOf(tasks)) {
            if (!task.finished && --task.ticksLeft <= 0) {
                task.ticksLeft = task.period;
                task.finished = task.period < 0;
                task.work.run();
            }
        }
        tasks.removeIf(task -> task.finished);
    }
}
