"""Between dawns: records the host's samples and events, so that a restart does not lose them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Dict, List, Tuple

import attr

from utilityagent.agent.village import Village
from utilityagent.ethics import Ethics
from utilityagent.journal.journal import Journal
from utilityagent.journal.memory import Memory
from utilityagent.journal.parts import UtilitySample
from utilityagent.journal.records import Watch
from utilityagent.observation.conditions import with_crowding
from utilityagent.util.errors import ExtensionFault
from utilityagent.util.geometry import Box, Position, block_of
from utilityagent.util.text import rounded
from utilityagent.world.host import Event, News, Sample


def keep_watch(village, with_samples=True):
    # type: (Village, bool) -> None
    news = village.host.news()
    news = news if with_samples else News([], news.events)
    record_news(news, village.memory.day_count, village.host.box, village.setup.ethics, village.journal)


def record_news(news, day, box, ethics, journal):
    # type: (News, int, Box, Ethics, Journal) -> None
    try:
        samples = [
            UtilitySample(it.game_time, _utility(it, box, ethics, journal.memory), it.player_near)
            for it in news.samples
        ]
    except ExtensionFault:  # The dawn will meet it too, and tell the admins once and not each minute.
        samples = []
    events = [it for it in news.events if it.id in journal.memory.state.roster.villagers or box.contains(it.position)]
    if day and (samples or events):
        journal.record(attr.evolve(watch_of(samples, events), day=day))


def watch_of(samples, events):
    # type: (List[UtilitySample], List[Event]) -> Watch
    return Watch(samples, _merged(events), _touched(events))


def _utility(sample, box, ethics, memory):
    # type: (Sample, Box, Ethics, Memory) -> float
    creatures = memory.state.roster.counted(sample.entities, box)
    if ethics.minds_conditions:
        # A sample has no blocks, so each is taken to be as confined as it was at dawn.
        at_dawn = {it.id: it.confinement for it in memory.since_dawn.creatures or []}
        creatures = [attr.evolve(it, confinement=at_dawn.get(it.id, 0.0)) for it in with_crowding(creatures)]
    return ethics.utility(creatures)


def _merged(events):
    # type: (List[Event]) -> List[Event]
    """A creature's wounds from one cause are added up. Only a death or a conversion keeps its position."""
    merged = {}  # type: Dict[Tuple[str, str, str], Event]
    for event in (it for it in events if it.type != "block"):
        key = (event.id, event.type, event.cause)
        first = merged.get(key) or attr.evolve(event, amount=0, position=tuple(event.position) * event.is_ending)
        merged[key] = attr.evolve(first, amount=rounded(first.amount + event.amount))
    return [merged[key] for key in sorted(merged)]


def _touched(events):
    # type: (List[Event]) -> Dict[str, List[Position]]
    """Each block is put down to its last cause."""
    blocks = {}  # type: Dict[str, List[Position]]
    for position, cause in sorted({block_of(it.position): it.cause for it in events if it.type == "block"}.items()):
        blocks.setdefault(cause, []).append(position)
    return blocks
