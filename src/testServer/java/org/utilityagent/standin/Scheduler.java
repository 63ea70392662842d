package org.utilityagent.standin;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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
    private final Meter meter;

    Scheduler(Meter meter) {
        this.meter = meter;
    }

    @Override
    public BukkitTask runTaskTimer(Plugin plugin, Runnable work, long delay, long period) {
        if (!plugin.isEnabled()) {
            throw new IllegalPluginAccessException("Plugin attempted to register task while disabled");
        }
        Task task = new Task(work, delay, period);
        tasks.add(task);
        return task;
    }

    void clear() {
        tasks.clear();
    }

    void tick() {
        for (Task task : List.copyOf(tasks)) {
            if (!task.finished && --task.ticksLeft <= 0) {
                task.ticksLeft = task.period;
                task.finished = task.period < 0;
                meter.plugin(task.work);
            }
        }
        tasks.removeIf(task -> task.finished);
    }
}
