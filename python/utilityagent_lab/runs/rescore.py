"""`utilityagent score`: a journal's days under other ethics. The agent's choices stay as they were."""

from collections.abc import Iterable, Iterator

import attr

from utilityagent.ethics import Ethics
from utilityagent.ethics.causes import explain_change
from utilityagent.journal import records
from utilityagent.journal.damage import Gap
from utilityagent.journal.days import read_days
from utilityagent.journal.since_dawn import SinceDawn
from utilityagent.journal.state import next_roster
from utilityagent.util.codec import Json
from utilityagent.world.view import Roster
from utilityagent_lab.runs.rows import log_row


def rescored_rows(lines: Iterable[records.Record], ethics: Ethics) -> list[Json]:
    """As `log --json` gives them, with the new utility and its causes."""
    rescored = list(_rescored(lines, ethics))
    rows = {day.number: log_row(day) for day in read_days(rescored) if not day.is_damaged}
    for reading in (it for it in rescored if isinstance(it, records.Observation) and it.day in rows):
        rows[reading.day]["measures"]["frameworks"] = ethics.by_framework(reading.creatures)
    return list(rows.values())


def _rescored(lines: Iterable[records.Record], ethics: Ethics) -> Iterator[records.Record]:
    """What was in the old utility's units and cannot be worked out again is left out: samples, drafts and forecasts."""
    since, roster = SinceDawn(), Roster()
    for record in lines:
        since = SinceDawn() if isinstance(record, Gap) else since  # So that no cause is guessed from half of the news.
        since.add(record)
        roster = next_roster(roster, record)
        if isinstance(record, records.Reading):
            # An earlier release's readings do not say where anyone came from.
            creatures = [roster.traced(it) for it in record.creatures]
            causes, since = explain_change(since, creatures, ethics), SinceDawn(creatures)
            yield attr.evolve(record, creatures=creatures, utility=ethics.utility(creatures), causes=causes)
        elif isinstance(record, records.Decision):
            yield records.Plan(record.plan if record.runs else "", day=record.day)
        elif not isinstance(record, records.Watch | records.Draft | records.Hindsight):
            yield record
