"""Between dawns: records the host's samples and events, so that a restart does not lose them."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr

from utilityagent.agent.village import Village
from utilityagent.journal.since_dawn import events_record
from utilityagent.observation.conditions import with_crowding
from utilityagent.util.errors import ExtensionFault
from utilityagent.world.host import News, Sample


def record_news(village, news, day):
    # type: (Village, News, int) -> None
    try:
        samples = [
            {"game_time": it.game_time, "utility": _utility(village, it), "player_near": it.player_near}
            for it in news.samples
        ]
    except ExtensionFault:  # The dawn will meet it too, and tell the admins once and not each minute.
        samples = []
    ours = village.memory.state.roster.villagers
    events = [it for it in news.events if it.id in ours or village.host.box.contains(it.position)]
    if day and (samples or events):
        village.record("watch", day=day, samples=samples, **events_record(events))


def keep_watch(village):
    # type: (Village) -> None
    record_news(village, village.host.news(), village.memory.day_count)


def _utility(village, sample):
    # type: (Village, Sample) -> float
    creatures = village.memory.state.roster.counted(sample.entities, village.host.box)
    if village.ethics.minds_conditions:
        # A sample has no blocks, so each is taken to be as confined as it was at dawn.
        at_dawn = {it.id: it.confinement for it in village.memory.since_dawn.creatures or []}
        creatures = [attr.evolve(it, confinement=at_dawn.get(it.id, 0.0)) for it in with_crowding(creatures)]
    return village.ethics.utility(creatures)
