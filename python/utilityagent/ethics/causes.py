"""Why utility moved between two dawns.

Yesterday's population is turned into today's one cause at a time, and each cause's part is what that does to the
utility. So the parts add up to the change, however utility is worked out.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import Dict, Iterator, List, Tuple

import attr

from utilityagent.ethics.scoring import Ethics
from utilityagent.journal.parts import Cause
from utilityagent.journal.since_dawn import AGENT, SinceDawn
from utilityagent.util.geometry import block_of
from utilityagent.util.text import rounded
from utilityagent.world.host import Entity, Event

CAUSES = ("born", "summoned", "arrived", "healed", "hurt", "died", "converted", "left")
CONDITIONS = "conditions"
"""Whatever else a framework minds, such as crowding, confinement or growing up."""
UNKNOWN = "unknown"

_SPAWN_REASONS = {
    "breeding": "born",
    "egg": "born",
    "command": "summoned",
    "custom": "summoned",
    "dispense_egg": "summoned",
    "spawner_egg": "summoned",
}


@attr.s(frozen=True)
class _Turn(object):
    """One thing that happened to one creature."""

    cause = attr.ib()  # type: str
    how = attr.ib()  # type: str
    creature = attr.ib()  # type: Entity
    """As it was afterward, or as it last was if it is gone."""
    stage = attr.ib()  # type: int
    """0 for coming, 1 for staying and 2 for going."""


def explain_change(since, today, ethics):
    # type: (SinceDawn, List[Entity], Ethics) -> List[Cause]
    if since.creatures is None:
        return []
    population = {it.id: it for it in since.creatures if ethics.weight(it)}
    groups = {}  # type: Dict[Tuple[int, int, str], List[_Turn]]
    for turn in _turns(since, population, {it.id: it for it in today if ethics.weight(it)}):
        if not ethics.weight(turn.creature):
            continue
        groups.setdefault((turn.stage, CAUSES.index(turn.cause), turn.how), []).append(turn)
    ends = {it.id: block_of(it.position) for it in since.events if it.position}
    parts, before = [], ethics.utility(population.values())
    for _, turns in sorted(groups.items()):
        for turn in turns:
            earlier = population.get(turn.creature.id, turn.creature)
            population[earlier.id] = attr.evolve(
                turn.creature, crowding=earlier.crowding, confinement=earlier.confinement
            )
            if turn.stage == 2:
                del population[turn.creature.id]
        after = ethics.utility(population.values())
        kinds = dict(Counter(turn.creature.kind for turn in turns))
        places = [ends[turn.creature.id] for turn in turns if turn.stage == 2 and turn.creature.id in ends]
        parts.append(Cause(turns[0].cause, turns[0].how, kinds, rounded(after - before), places))
        before = after
    rest = rounded(ethics.utility(today) - before)
    return parts + [Cause(CONDITIONS, "", {}, rest)] * bool(rest)


def _turns(since, yesterday, today):
    # type: (SinceDawn, Dict[str, Entity], Dict[str, Entity]) -> Iterator[_Turn]
    events = {}  # type: Dict[str, List[Event]]
    for event in since.events:
        events.setdefault(event.id, []).append(event)
        if event.into:
            events.setdefault(event.into, []).append(Event("became", event.kind, event.into, event.cause))
    # Those who came and went between the dawns were never seen, but their deaths count, and so do the agent's summons.
    fleeting = [it for it in since.events if it.type == "died" or (it.type == "spawned" and it.id in since.summoned)]
    unseen = {it.id: _in_full_health(it, it.id in since.summoned) for it in fleeting}
    for identity in sorted(set(yesterday) | set(today) | set(unseen)):
        own = events.get(identity, [])
        old, new = yesterday.get(identity), today.get(identity)
        wounds = Counter()  # type: Counter[str]
        for event in own:
            if event.type == "hurt":
                wounds[event.cause] += event.amount  # type: ignore[assignment]
        # The best that it was in between. Whatever is not explained by wounds is healing.
        best = new and attr.evolve(new, health=min(new.max_health, new.health + sum(wounds.values())))
        start = old or best or unseen[identity]
        if not old:
            yield _Turn(*_coming(since, identity, own), creature=start, stage=0)
        if not (new and best):
            yield _Turn(*_going(since, identity, own), creature=start, stage=2)
            continue
        if _share(best) > _share(start):
            yield _Turn("healed", "", best, 1)
        if _share(new) < max(_share(best), _share(start)):
            yield _Turn("hurt", max(sorted(wounds), key=wounds.__getitem__) if wounds else UNKNOWN, new, 1)


def _coming(since, identity, events):
    # type: (SinceDawn, str, List[Event]) -> Tuple[str, str]
    causes = {event.type: event.cause for event in events}
    if identity in since.summoned:
        return "summoned", AGENT
    if "became" in causes:
        return "converted", "from " + causes["became"]
    return _SPAWN_REASONS.get(causes.get("spawned", ""), "arrived"), ""


def _going(since, identity, events):
    # type: (SinceDawn, str, List[Event]) -> Tuple[str, str]
    """A villager that a zombie converts is also reported as dead."""
    causes = {event.type: event.cause for event in events}
    if "converted" in causes:
        return "converted", "to " + causes["converted"]
    if identity in since.removed or since.was_killed(identity):
        return "died", AGENT
    return ("died", causes["died"]) if "died" in causes else ("left", "")


def _in_full_health(event, made):
    # type: (Event, bool) -> Entity
    return Entity(event.id, event.kind, (0.0, 0.0, 0.0), 0.0, 0.0, 1.0, 1.0, made=made)


def _share(creature):
    # type: (Entity) -> float
    return rounded(creature.health) / rounded(creature.max_health)
