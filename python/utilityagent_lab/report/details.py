"""A second reading of a journal, for the days that are shown in full."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from utilityagent.journal import records
from utilityagent.journal.days import Day
from utilityagent.journal.parts import Subject
from utilityagent.journal.records import Record
from utilityagent.observation import DARK
from utilityagent.util.geometry import Box
from utilityagent.util.text import counted, spaced
from utilityagent.world.host import Entity
from utilityagent_lab.report.runs import read_journal
from utilityagent_lab.runs.journals import Salvage

_MOST_CREATURES = 500


class Edit(NamedTuple):
    """A box of blocks that changed."""

    box: Box
    old: str
    new: str
    is_agents: bool
    """False of undo, and of the pressure that a scenario applies."""


@dataclass
class MapOverlay:
    """What the map shows above the land. Positions are x and z."""

    creatures: list[list[Any]] = field(default_factory=list)
    hazards: list[list[Any]] = field(default_factory=list)
    hazard_counts: dict[str, int] = field(default_factory=dict)


@dataclass
class Details:
    """All are by the day's number."""

    days: dict[int, Day] = field(default_factory=dict)
    calls: defaultdict[int, list[records.Call]] = field(default_factory=lambda: defaultdict(list))
    overlays: defaultdict[int, MapOverlay] = field(default_factory=lambda: defaultdict(MapOverlay))
    final_overlays: dict[int, MapOverlay] = field(default_factory=dict)
    edits: defaultdict[int, list[Edit]] = field(default_factory=lambda: defaultdict(list))
    """For every day, since the land is worked back from the last."""


def read_details(journal: Path, wanted: Container[int]) -> Details:
    details, today = Details(), 0

    def notice(record: Record) -> None:
        nonlocal today
        today = record.day if isinstance(record, records.Dawn) else today
        if isinstance(record, records.StepResult | records.Restored):
            # Undo is filed under the day that it takes back, but it changes the land today.
            details.edits[today] += [Edit(*it, isinstance(record, records.Result)) for it in record.blocks]
        match record if today in wanted else None:
            case records.Final() as reading:
                details.final_overlays[today] = _overlay(reading)
            case records.Observation() as reading:
                details.overlays[today] = _overlay(reading)
            case records.Call() as call:
                details.calls[today].append(call)
            case records.Result(appeared=appeared):
                details.overlays[today].creatures += [_mark(it, "summoned") for it in appeared]

    details.days = {day.number: day for day in read_journal(journal, notice, Salvage()) if day.number in wanted}
    return details


def _overlay(reading: records.Reading) -> MapOverlay:
    creatures = sorted(reading.creatures, key=lambda it: (it.hostile, it.kind == "villager"))
    # Darkness covers whole fields, and a monster has a mark of its own.
    hazards = [it for it in reading.hazards if it.name != DARK and not it.is_mob]
    return MapOverlay(
        [_mark(it, _role(it), 100 * it.health / it.max_health) for it in creatures[-_MOST_CREATURES:]],
        [[it.nearest[0], it.nearest[2], f"{spaced(it.name)}, {counted(it.count, 'block')}"] for it in hazards],
        reading.hazard_counts or {it.name: it.count for it in reading.hazards},
    )


def _role(creature: Entity) -> str:
    return (
        "monster" if creature.hostile else {"villager": "villager", "iron_golem": "golem"}.get(creature.kind, "animal")
    )


def _mark(creature: Entity | Subject, role: str, health: float = 100) -> list[Any]:
    """Its x, z, name, role, and health in percent."""
    x, _, z = creature.position
    return [round(x, 1), round(z, 1), spaced(creature.kind), role, int(health)]
