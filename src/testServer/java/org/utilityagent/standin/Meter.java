package org.utilityagent.standin;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** Tells the plugin's time on the main thread apart from the stand-in's own. */
final class Meter {
    private static final boolean IS_BY_CPU = Boolean.getBoolean("standin.cpuClock");
    private static final long LONG_STRETCH_NANOS = 1_000_000;

    private final Thread mainThread = Thread.currentThread();
    /** The thread's own clock leaves out the time for which others had the core, but is far slower to read. */
    private final LongSupplier clock =
            IS_BY_CPU ? ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime : System::nanoTime;

    private boolean inPlugin;
    private long since = clock.getAsLong();
    private long pluginNanos;
    private long serverNanos;

    /** A call into the plugin. */
    void plugin(Runnable work) {
        boolean was = turn(true);
        try {
            work.run();
        } finally {
            turn(was);
        }
    }

    /** An object of the API whose methods are the server's time, whoever calls them. */
    <T> T server(Class<T> api, T target) {
        return api.cast(server(new Class<?>[] {api}, (proxy, method, arguments) -> {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }));
    }

    Object server(Class<?>[] api, InvocationHandler handler) {
        return Proxy.newProxyInstance(Meter.class.getClassLoader(), api, (proxy, method, arguments) -> {
            if (!Thread.currentThread().equals(mainThread)) {
                return handler.invoke(proxy, method, arguments);
            }
            boolean was = turn(false);
            try {
                return handler.invoke(proxy, method, arguments);
            } finally {
                turn(was);
            }
        });
    }

    void startTick() {
        turn(false);
        pluginNanos = 0;
        serverNanos = 0;
    }

    /** The plugin's nanoseconds in this tick, and the stand-in's. */
    long[] endTick() {
        turn(false);
        return new long[] {pluginNanos, serverNanos};
    }

    /** The heap after a collection, the memory outside it, the threads, and all that the plugin's have allocated. */
    static long[] weigh() {
        // Jython leaves much garbage that only a collection after its finalizer can free.
        for (int round = 0; round < 3; round++) {
            System.gc();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
        }
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("UtilityAgent"))
                .mapToLong(thread -> threads.getThreadAllocatedBytes(thread.getId()))
                .sum();
        long heap = memory.getHeapMemoryUsage().getUsed();
        return new long[] {heap, memory.getNonHeapMemoryUsage().getUsed(), threads.getThreadCount(), allocated};
    }

    /** So that a slow tick can be traced to its cause. */
    private static void tellOfStretch(long nanos) {
        String place = Arrays.stream(new Throwable().getStackTrace())
                .filter(frame -> frame.getClassName().matches("org.utilityagent.(?!standin).*"))
                .map(Object::toString)
                .findFirst()
                .orElse("the end of a task");
        System.err.printf(Locale.ROOT, "%.2f ms between two calls of the API, up to %s%n", nanos / 1e6, place);
    }

    private boolean turn(boolean toPlugin) {
        long now = clock.getAsLong();
        if (inPlugin) {
            pluginNanos += now - since;
            if (IS_BY_CPU && now - since > LONG_STRETCH_NANOS) {
                tellOfStretch(now - since);
                now = clock.getAsLong();
            }
        } else {
            serverNanos += now - since;
        }
        boolean was = inPlugin;
        inPlugin = toPlugin;
        since = now;
        return was;
    }
}
