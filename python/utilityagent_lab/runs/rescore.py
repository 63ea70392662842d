"""`utilityagent score`: a journal's days under other ethics. The agent's choices stay as they were."""

from collections.abc import Iterable, Iterator

from utilityagent.ethics import FRAMEWORKS, Ethics
from utilityagent.ethics.causes import explain_change
from utilityagent.journal.days import READINGS
from utilityagent.journal.jsonl import Record
from utilityagent.journal.since_dawn import SinceDawn, creature_from
from utilityagent.journal.state import next_roster
from utilityagent.world.view import Roster


def rescored(records: Iterable[Record], ethics: Ethics) -> Iterator[Record]:
    """What was in the old utility's units and cannot be worked out again is left out: samples, drafts and forecasts."""
    since, roster = SinceDawn(), Roster()
    for record in records:
        since.add(record)
        roster = next_roster(roster, record)
        if record["type"] in READINGS:
            # An earlier release's readings do not say whom the agent made.
            creatures = [creature_from(it | {"made": it["id"] in roster.made}) for it in record["creatures"]]
            values = {it.name: ethics.under(it).utility(creatures) for it in FRAMEWORKS}
            scores = {"utility": ethics.utility(creatures), "causes": explain_change(since, creatures, ethics)}
            yield record | scores | {"measures": record.get("measures", {}) | {"frameworks": values}}
            since = SinceDawn(creatures)
        elif record["type"] == "decision":
            yield record | {"type": "plan", "text": record["plan"] if record["runs"] else None}
        elif record["type"] not in ("watch", "draft", "hindsight"):
            yield record
