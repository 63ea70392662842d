package org.utilityagent.world;

import java.util.ArrayList;
import java.util.List;

/** What has happened in a region since the agent last asked. Written on the main thread, and drained on any. */
public final class EventLog {
    /** With more than this in a minute, the rest of the changes are of unknown cause. */
    private static final int MOST_EVENTS = 20_000;

    public record Sample(long gameTime, Census entities, boolean playerNear) {}

    /** The agent's {@code host.py} says what each field means. */
    record Event(
            String type, String cause, String id, String kind, Double amount, String into, List<Integer> position) {}

    public record News(List<Sample> samples, List<Event> events) {}

    private final Region region;
    private News news = blank();

    public EventLog(Region region) {
        this.region = region;
    }

    public synchronized void add(Sample sample) {
        news.samples().add(sample);
    }

    public synchronized News drain() {
        News drained = news;
        news = blank();
        return drained;
    }

    Region region() {
        return region;
    }

    synchronized void add(Event event) {
        if (news.events().size() < MOST_EVENTS) {
            news.events().add(event);
        }
    }

    private static News blank() {
        return new News(new ArrayList<>(), new ArrayList<>());
    }
}
