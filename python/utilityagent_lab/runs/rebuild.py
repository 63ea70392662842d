"""Brings a fresh sandbox to where a journal left off. The rules are seeded, so only the commands need repeating."""

from collections.abc import Iterable
from pathlib import Path

from utilityagent.journal import records
from utilityagent.journal.records import Record
from utilityagent.observation.baseline import save_baseline
from utilityagent.util.errors import BadInput
from utilityagent.util.text import rounded
from utilityagent.world.host import Clock, Edit, Scope
from utilityagent.world.view import Roster
from utilityagent_lab.sandbox import SandboxHost


def rebuild(host: SandboxHost, lines: Iterable[Record], baseline_to: Path | None = None) -> None:
    """The baseline is that of the last day's dawn, which is what a next day is compared with."""
    last_seen = None
    for record in lines:
        match record:
            case records.Dawn(clock=Clock(game_time=time)) | records.Thinking(until=time):
                host.wait_until(time)
            case records.Watch(samples=samples):
                host.wait_until(max((it.game_time for it in samples), default=0))
                host.news()
            case records.Final():
                _require_the_same(host, record)
            case records.Observation():
                _require_the_same(host, record)
                last_seen = host.blocks() if baseline_to else None
            case records.Result(text=text) if record.step:
                scope = Scope(keep_drops=text.startswith("summon "))
                host.apply(scope, host.capture(scope).fingerprint, [Edit("command", text)])
    if last_seen:
        save_baseline(str(baseline_to), last_seen)


def _require_the_same(host: SandboxHost, reading: records.Reading) -> None:
    recorded = {it.id: it.health for it in reading.creatures}
    present = Roster(frozenset(recorded)).counted(host.roll_call().entities, host.box)
    if {it.id: rounded(it.health) for it in present} != recorded:
        raise BadInput(
            f"The run cannot be carried on: on day {reading.day} the sandbox no longer has the creatures that the "
            "journal recorded. The save, or UtilityAgent's version, has changed. Choose a new --out."
        )
