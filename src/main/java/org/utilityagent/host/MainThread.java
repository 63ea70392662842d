package org.utilityagent.host;

import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.bukkit.plugin.Plugin;

/**
 * Runs other threads' work on the main thread, a little in each tick. It is driven by a scheduler task, because only
 * there is a command's feedback synchronous. Code that runs in it avoids streams and lambdas, whose first use takes
 * milliseconds.
 */
final class MainThread {
    /** No further task starts in a tick that has used this much, whichever villages the tasks are for. */
    private static final long BUDGET_NANOS = 500_000;

    /** Work that cannot be divided, and so begins only in a tick that has used next to nothing. */
    private static final class Large<T> extends FutureTask<T> {
        Large(Callable<T> work) {
            super(work);
        }
    }

    private static final long POLL_MILLIS = 20;

    private final Plugin plugin;
    private final Queue<Runnable> urgent = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger backlog = new AtomicInteger();
    private final AtomicLong longest = new AtomicLong();

    MainThread(Plugin plugin) {
        this.plugin = plugin;
    }

    int backlog() {
        return backlog.get();
    }

    /** Work that was queued since the backlog was read waits for the next tick, so a loop of calls counts ticks. */
    void work(int due) {
        long start = System.nanoTime();
        long used = 0;
        for (int left = due; used <= BUDGET_NANOS && (left > 0 || !urgent.isEmpty()); ) {
            Runnable task = urgent.poll();
            if (task == null) {
                if (waiting.peek() instanceof Large && used > BUDGET_NANOS / 5) {
                    break;
                }
                task = waiting.remove();
                backlog.decrementAndGet();
                left--;
            }
            task.run();
            used = System.nanoTime() - start;
        }
        if (used > longest.get()) {
            longest.set(used);
        }
    }

    /** The longest that one tick's work has taken since this was last asked, by the wall clock. */
    long takeLongestNanos() {
        return longest.getAndSet(0);
    }

    /** Runs the task before all that is waiting. Nobody waits for it, so a fault in it is the server's to log. */
    void first(Runnable task) {
        urgent.add(task);
    }

    /** The same, but after all that is waiting. */
    void later(Runnable task) {
        waiting.add(task);
        backlog.incrementAndGet();
    }

    /** Throws {@link CancellationException} once the plugin is disabled, because the task would then never run. */
    <T> T call(Callable<T> work) {
        return await(queue(work));
    }

    /** As {@link #call}, for work that may take a tick's whole budget. */
    <T> T callLarge(Callable<T> work) {
        Large<T> task = new Large<>(work);
        later(task);
        return await(task);
    }

    void run(Runnable work) {
        call(Executors.callable(work));
    }

    /** Applies the work to each item in order, over as many ticks as that takes. */
    <T, R> List<R> each(Collection<T> items, Function<T, R> work) {
        List<Future<R>> results =
                items.stream().map(item -> queue(() -> work.apply(item))).toList();
        if (results.size() > 1) {
            await(results.get(results.size() - 1)); // Waking this thread for each would cost more than most tasks do.
        }
        return results.stream().map(this::await).toList();
    }

    private <T> Future<T> queue(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        later(task);
        return task;
    }

    <T> T await(Future<T> result) {
        try {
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
        }
        throw new CancellationException("the server is stopping");
    }
}
