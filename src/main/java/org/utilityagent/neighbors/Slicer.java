package org.utilityagent.neighbors;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Does the work for each item on the main thread, over as many ticks as that takes. */
public interface Slicer {
    <T, R> List<R> each(Collection<T> items, Function<T, R> work);
}
