"""A dawn's reading: the village is observed, and then scored."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Optional, Type, TypeVar

import attr

from utilityagent.agent.monitor import record_news
from utilityagent.ethics.causes import explain_change
from utilityagent.ethics.deeds import Deeds
from utilityagent.ethics.flags import raise_flags
from utilityagent.ethics.measures import measure
from utilityagent.journal import records
from utilityagent.journal.journal import Journal
from utilityagent.journal.memory import DAYS_IN_FULL, Memory
from utilityagent.observation import DARK, Observation
from utilityagent.observation.looking import look
from utilityagent.observation.observation import observe
from utilityagent.planning.setup import Setup
from utilityagent.util.geometry import footprint
from utilityagent.util.text import rounded
from utilityagent.util.timing import thread_seconds
from utilityagent.world.grid import Grid
from utilityagent.world.host import Entity, VillageHost

_Reading = TypeVar("_Reading", bound=records.Reading)
_MOST_RECORDED = 50


def survey(host, setup, journal, baseline, news_of):
    # type: (VillageHost, Setup, Journal, Optional[Grid], int) -> Observation
    """The host's last news is first recorded under that day, since it explains what is seen."""
    started, grid, roll_call = thread_seconds(), host.blocks(), host.roll_call()
    record_news(roll_call.news, news_of, host.box, setup.ethics, journal)
    view = look(host, setup.ids, journal.memory.state, grid, roll_call.entities)
    seen = observe(view, baseline, journal.memory.since_dawn, roll_call.difficulty)
    return attr.evolve(seen, player_near=roll_call.player_near, cpu_seconds=thread_seconds() - started)


def score(kind, seen, setup, memory):
    # type: (Type[_Reading], Observation, Setup, Memory) -> _Reading
    ethics, creatures = setup.ethics, [_as_stored(it) for it in seen.creatures]
    started, past = thread_seconds(), memory.recent[-DAYS_IN_FULL:] if kind is records.Final else memory.recent[:-1]
    utility, causes = ethics.utility(seen.creatures), explain_change(memory.since_dawn, seen.creatures, ethics)
    measures = measure(seen, memory.since_dawn, ethics, causes, memory.last_measures)
    deeds = Deeds(memory.since_dawn, creatures, setup.ids)
    flags, tab = raise_flags(deeds, seen.difficulty, measures, past, setup.flags)
    return kind(
        utility=utility,
        center=seen.center,
        creatures=creatures,
        hazards=[
            attr.evolve(it, cells=[], footprint=footprint(it.box, it.cells) if it.name == DARK else "")
            for it in seen.hazards[:_MOST_RECORDED]
        ],
        changes=seen.changes and seen.changes[:_MOST_RECORDED],
        beds=seen.beds,
        unknown_chunks=seen.unknown_chunks,
        farmland=seen.farmland,
        job_sites=seen.job_sites,
        free_ground=seen.free_ground,
        hazard_counts=seen.hazard_counts(),
        difficulty=seen.difficulty,
        player_near=seen.player_near,
        causes=causes,
        measures=measures,
        flags=flags,
        tab=tab,
        cpu_seconds=rounded(seen.cpu_seconds + thread_seconds() - started),
    )


def record_hindsight(journal, day, utility):
    # type: (Journal, int, float) -> None
    """How that day's forecast turned out, if it made one."""
    for decision in [it.decision for it in journal.memory.recent if it.number == day and it.decision]:
        journal.record(records.Hindsight(utility, rounded(decision.expected_utility - utility), day=day))


def _as_stored(creature):
    # type: (Entity) -> Entity
    (x, y, z), health, most = map(rounded, creature.position), rounded(creature.health), rounded(creature.max_health)
    return attr.evolve(
        creature, position=(x, y, z), health=health, max_health=most, width=0, height=0, meeting_point=None
    )
