package org.utilityagent.web;

import java.io.InterruptedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The threads that serve requests, none of which a slow client can keep. The JDK's own time limits are system
 * properties, which would reach other plugins' servers too. So a thread that has waited too long is interrupted, which
 * closes its socket.
 */
final class ClientThreads implements Executor {
    private static final int MOST_WAITING = 32;
    private static final int MOST_THREADS = 64;
    private static final int SECONDS_TO_ASK = 5;
    private static final int SECONDS_TO_TAKE_THE_ANSWER = 30;
    private static final int IDLE_SECONDS = 30;

    private final ExecutorService pool = new ThreadPoolExecutor(
            0, MOST_THREADS, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), ClientThreads::daemon);
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, ClientThreads::daemon);
    /** Those that wait for a client, the longest first. */
    private final Map<Thread, Wait> waiting = new LinkedHashMap<>();

    private record Wait(long deadline, Future<?> alarm) {}

    ClientThreads() {
        alarms.setRemoveOnCancelPolicy(true);
    }

    private static Thread daemon(Runnable job) {
        Thread thread = new Thread(job, "UtilityAgent web");
        thread.setDaemon(true);
        return thread;
    }

    /** With no thread free it throws, and the JDK closes the connection. */
    @Override
    public void execute(Runnable exchange) {
        pool.execute(() -> {
            startWaiting(SECONDS_TO_ASK);
            try {
                exchange.run();
            } finally {
                stopWaiting();
            }
        });
    }

    /** For the site's work. An interrupt would close any file that Jython has open. */
    <T> T undisturbed(Supplier<T> work) throws InterruptedIOException {
        if (!stopWaiting()) {
            throw new InterruptedIOException("the client was too slow");
        }
        try {
            return work.get();
        } finally {
            startWaiting(SECONDS_TO_TAKE_THE_ANSWER);
        }
    }

    /** In a crowd the slowest makes way, so that stalled connections cannot keep a browser out. */
    private synchronized void startWaiting(int seconds) {
        Thread thread = Thread.currentThread();
        if (waiting.size() >= MOST_WAITING) {
            cutOff(waiting.keySet().iterator().next());
        }
        if (!alarms.isShutdown()) {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
            Future<?> alarm = alarms.schedule(() -> cutOffIfLate(thread), seconds, TimeUnit.SECONDS);
            waiting.put(thread, new Wait(deadline, alarm));
        }
    }

    /** False if it has been cut off. */
    private synchronized boolean stopWaiting() {
        Wait wait = waiting.remove(Thread.currentThread());
        if (wait != null) {
            wait.alarm().cancel(false);
        }
        return wait != null;
    }

    /** An alarm that was canceled just too late may find its thread serving another client. */
    private synchronized void cutOffIfLate(Thread thread) {
        Wait wait = waiting.get(thread);
        if (wait != null && System.nanoTime() - wait.deadline() >= 0) {
            cutOff(thread);
        }
    }

    private void cutOff(Thread thread) {
        waiting.remove(thread).alarm().cancel(false);
        thread.interrupt();
    }

    synchronized void close() {
        pool.shutdown();
        alarms.shutdownNow();
    }
}
