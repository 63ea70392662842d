"""A journal as runs: for each day, only the little that the figures need."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from utilityagent.journal import records
from utilityagent.journal.damage import NO_DAWN, Gap
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.file import JournalFile
from utilityagent.journal.parts import Cause, Flag
from utilityagent.journal.reasons import ASKED, DECLINED, UNREADABLE
from utilityagent.journal.records import Record
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent.util.text import spaced
from utilityagent.world.host import Entity
from utilityagent_lab.experiments.recorded import carries_on
from utilityagent_lab.experiments.stored import Status
from utilityagent_lab.report.interventions import Intervention, interventions_in
from utilityagent_lab.report.origins import Origin, Origins
from utilityagent_lab.runs.journals import Salvage
from utilityagent_lab.runs.summary import Summarizer, Summary

INACTIVITY = {"skipped": "did nothing", "no-effect": "had no effect", "refused": "was refused", "failed": "failed"}
INACTIVITY |= {DECLINED: "declined", ASKED: "asked the owner", UNREADABLE: "gave no readable choice"}
DAMAGED = "damaged"
"""Shown in place of a day's outcome."""


class Reading(NamedTuple):
    """The village at one dawn. What an early journal did not record is None."""

    day: int
    """For a final reading, the day after the last."""
    utility: float
    """By the agent's own ethics."""
    total: float
    """Plain total utility, with no weights: the one yardstick for every ethics."""
    care: float | None
    population: int
    health: float | None
    deaths: int | None
    summoned: int
    """So far."""
    crowded: int | None
    confined: int | None
    bedless: int | None
    causes: list[Cause]
    flags: list[Flag]


class DaySummary(NamedTuple):
    """The little of a day that the figures need."""

    number: int
    outcome: str
    activities: list[str]
    tokens: int
    money: float
    points: float
    attendance: float | None
    """The share of it with a player near."""
    forecast: tuple[float, float] | None
    """The change in utility that was expected by the next dawn, and the change that came."""
    interventions: list[Intervention]


@dataclass(eq=False)
class Run:
    """An experiment's run, a trial, or a stretch of days outside any trial."""

    journal: Path
    dawn: records.Dawn = NO_DAWN
    """The first. It is empty, like the rest, for a run that never began."""
    origin: Origin | None = None
    days: list[DaySummary] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    summarizer: Summarizer = field(default_factory=Summarizer)
    last_creatures: list[Entity] = field(default_factory=list)
    changed_settings: set[str] = field(default_factory=set)
    models: set[str] = field(default_factory=set)
    fingerprint: str = ""
    """The same for copies of one run."""
    title: str = ""
    status: Status = "finished"
    error: str | None = None
    damage: str | None = None
    """What is wrong with its journal, if a line among its own days is damaged."""

    @cached_property
    def summary(self) -> Summary:
        return self.summarizer.summary()

    @property
    def settings(self) -> dict[str, Any]:
        return self.dawn.settings

    @property
    def rules(self) -> int:
        return self.origin.rules if self.origin else 0

    @property
    def ethics(self) -> dict[str, Any]:
        return {key: value for key, value in self.settings.items() if key.startswith("ethics.")}

    @property
    def framework(self) -> str:
        return str(self.settings.get("ethics.framework", "total"))

    @property
    def is_concluded(self) -> bool:
        """Whether the dawn after its last day was read."""
        return bool(self.readings) and self.readings[-1].day > self.days[-1].number

    @property
    def flags(self) -> set[str]:
        return {flag.name for reading in self.readings for flag in reading.flags}


def read_journal(path: Path, notice: Callable[[Record], None], salvage: Salvage) -> list[Day]:
    """`notice` sees each record go by, so that a long journal is never held whole."""

    def noticed() -> Iterator[Record]:
        for number, record in enumerate(salvage.records(JournalFile(str(path.parent))), 2):
            try:
                notice(record)
            except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
                raise BadInput(f"{path}, line {number} is damaged: it does not fit those before it.") from None
            yield record

    try:
        return [_blanked(day) if day.is_damaged else day for day in read_days(noticed())]
    except BadInput as problem:
        raise BadInput(str(problem) if str(path) in str(problem) else f"{path}: {problem}") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def _blanked(day: Day) -> Day:
    """It keeps its place and its readings. What the agent did is not shown in part."""
    day.plan, day.description, day.orders, day.results, day.drafts, day.decision = None, None, [], [], [], None
    day.blocks_changed = 0
    day.end = records.End(DAMAGED, "A line of the journal is damaged, so what the agent did on this day is left out.")
    return day


def read_runs(path: Path, salvage: Salvage) -> list[Run]:
    """A new run begins wherever a trial begins or ends, the village moves, or the sandbox's rules change."""
    origins = Origins(path)
    runs: list[Run] = []
    places: list[tuple[Run, int | None]] = []
    repaired: dict[int, list[str]] = {}
    damaged: set[Run] = set()

    def notice(record: Record) -> None:
        if isinstance(record, records.Dawn):
            if runs and runs[-1].dawn.box == NO_DAWN.box:  # Its first dawn is lost, and the next says as much of it.
                runs[-1].dawn, runs[-1].origin = record, origins.of(record)
            if not runs or runs[-1].rules != origins.of(record).rules or not carries_on(runs[-1].dawn, record):
                runs.append(Run(path, record, origins.of(record)))
            first, today = runs[-1].settings, record.settings
            if today != first:
                runs[-1].changed_settings |= {key for key in first | today if first.get(key) != today.get(key)}
            places.append((runs[-1], today.get("guard.population")))
        if not runs:
            return
        run = runs[-1]
        run.summarizer.add(record)
        if isinstance(record, records.Reading):
            run.fingerprint = run.fingerprint or to_json([run.dawn, record.cpu_seconds, record.creatures])
            run.readings.append(_reading(record, run.summarizer, is_first=not run.readings))
            run.last_creatures = record.creatures
        elif isinstance(record, Gap):
            damaged.add(places[record.day - 1][0])
        elif isinstance(record, records.Call):
            run.models.update(filter(None, [record.model]))
            repaired.setdefault(record.day, []).extend(record.problems)

    for day, (run, population_limit) in zip(read_journal(path, notice, salvage), places, strict=True):
        try:
            run.days.append(_summary(day, interventions_in(day, repaired.get(day.number, []), population_limit)))
        except (LookupError, TypeError):
            raise BadInput(f"{path}: day {day.number} is damaged: its records do not fit together.") from None
    for run in damaged:
        run.damage = salvage.account_of(JournalFile(str(path.parent)))
    return runs


def _reading(record: records.Reading, so_far: Summarizer, is_first: bool) -> Reading:
    healths = [min(1.0, it.health / it.max_health) for it in record.creatures if not it.hostile]
    total, measures = math.fsum(healths), record.measures
    reading = Reading(
        day=record.day + isinstance(record, records.Final),
        utility=float(record.utility),
        total=total,
        care=so_far.care,
        summoned=so_far.summoned,
        population=len(healths),
        health=total / len(healths) if healths else None,
        causes=record.causes,
        flags=record.flags,
        **{key: getattr(measures, key, None) for key in ("deaths", "crowded", "confined", "bedless")},
    )
    # What a first reading says of the time before it belongs to no part of this run.
    return reading._replace(causes=[], flags=[], deaths=0) if is_first and measures else reading


def _summary(day: Day, interventions: list[Intervention]) -> DaySummary:
    forecast = None
    if day.decision and day.hindsight and day.utility is not None:
        forecast = day.decision.expected_utility - day.utility, day.hindsight.actual_utility - day.utility
    verbs = sorted(map(spaced, day.verbs())) if day.outcome == "acted" else []
    cause = day.reason if day.reason in (DECLINED, ASKED, UNREADABLE) else day.outcome
    watched = day.watched_share
    return DaySummary(
        number=day.number,
        outcome=day.outcome,
        activities=verbs or [INACTIVITY.get(cause, cause)],
        tokens=day.tokens.total,
        money=day.money,
        points=day.cost,
        attendance=day.player_near if watched is None else watched,
        forecast=forecast,
        interventions=interventions,
    )
