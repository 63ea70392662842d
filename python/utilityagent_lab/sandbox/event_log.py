"""Keeps the news of a box, as the Java host's `EventRecorder` and `EventLog` do on a server."""

from collections.abc import Callable

from utilityagent.util.geometry import Box, block_of
from utilityagent.world.host import Entity, Event, News, Sample
from utilityagent_lab.sandbox.events import GameEvent
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.world import World

_BLOCK_CAUSES = {"place": "player", "pour": "player", "break": "player", "fire": "fire", "explosion": "explosion"}


class EventLog:
    """It listens to the world until it is drained."""

    def __init__(self, world: World, box: Box, outskirts: Box, entities: Callable[[], list[Entity]]) -> None:
        self._box = box
        self._outskirts = outskirts
        self._news = News()
        world.listeners.append(self._hear)
        # In the sandbox a player is always taken to be watching.
        world.every_minute.append(lambda: self._news.samples.append(Sample(world.game_time, entities(), True)))

    def drain(self) -> News:
        news, self._news = self._news, News()
        return news

    def _hear(self, it: GameEvent) -> None:
        mob, other, events = it.mob, it.other, self._news.events
        if it.cancelled:
            return
        if it.position:
            cause = _BLOCK_CAUSES.get(it.cause) or (mob.kind if mob else it.cause)
            events += [Event("block", cause, position=it.position)] * self._box.contains(it.position)
        elif mob and (self._outskirts if mob.kind == "villager" else self._box).contains(mob.position):
            into = other if it.type == "converted" else None
            if _is_friendly(mob) or (into and _is_friendly(into)):
                cause = other.kind if other else it.cause
                place = block_of(mob.position)
                events.append(Event(it.type, cause, mob.id, mob.kind, it.amount, into.id if into else "", place))


def _is_friendly(mob: Mob) -> bool:
    return mob.max_health > 0 and not mob.hostile and mob.kind != "player"
