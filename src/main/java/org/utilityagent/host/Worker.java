package org.utilityagent.host;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import org.bukkit.plugin.Plugin;

/**
 * One daemon thread that runs jobs in order. It is never interrupted, because that would close any file that Jython is
 * writing. Long jobs poll their village instead.
 */
final class Worker {
    private final Plugin plugin;
    private final ExecutorService executor;
    private final AtomicInteger jobs = new AtomicInteger();

    Worker(Plugin plugin, String name) {
        this.plugin = plugin;
        executor = Executors.newSingleThreadExecutor(job -> {
            Thread thread = new Thread(job, "UtilityAgent " + name);
            thread.setDaemon(true);
            return thread;
        });
    }

    synchronized void submit(Runnable job) {
        if (!executor.isShutdown()) {
            jobs.incrementAndGet();
            executor.execute(() -> runAndReport(job));
        }
    }

    private void runAndReport(Runnable job) {
        try {
            job.run();
        } catch (RuntimeException | LinkageError e) {
            // After a disable our jar is closed, so a job that outlives it is expected to fail.
            if (plugin.isEnabled()) {
                plugin.getLogger().log(Level.SEVERE, "The agent failed", e);
            }
        } finally {
            jobs.decrementAndGet();
        }
    }

    boolean isBusy() {
        return jobs.get() > 0;
    }

    synchronized void finish() {
        executor.shutdown();
    }

    boolean isFinished() {
        return executor.isTerminated();
    }

    /** Waits for the last job, but not past a deadline on {@link System#nanoTime}. */
    void await(long deadline) {
        try {
            executor.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
