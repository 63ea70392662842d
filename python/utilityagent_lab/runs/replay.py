"""`utilityagent replay`: a run again, from its recorded replies and with no model."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from utilityagent.agent.setup import Setup
from utilityagent.agent.village import Village
from utilityagent.config.loading import resolve
from utilityagent.journal.days import Day
from utilityagent.journal.jsonl import Record
from utilityagent.llm import Reply
from utilityagent.util.errors import BadInput, OutOfCalls, ProviderFault
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.runs.out_folder import holds, locked
from utilityagent_lab.runs.rules import require_todays_rules
from utilityagent_lab.runs.spec import RUN_FILE, RunSpec


def replay(folder: Path, out: Path, trust_extensions: bool) -> Iterator[Day]:
    if not (folder / RUN_FILE).is_file():
        raise BadInput(
            f"{folder} has no {RUN_FILE}. Give a run's --out, or one of the folders under an experiment's runs."
        )
    require_todays_rules(folder / RUN_FILE, "replayed", "To replay it, use the release that made it.")
    spec, records = RunSpec.load(folder), list(records_in(folder))
    if spec.extensions and not trust_extensions:
        raise BadInput(
            f"The run has Python of its own ({', '.join(spec.extensions)}), which a replay would run on this "
            f"machine. Read it in {folder / RUN_FILE}, and then add --trust-extensions."
        )
    if holds(out, RUN_FILE):
        raise BadInput(f"{out} already holds a run. Choose an --out that is new or empty.")
    with tempfile.TemporaryDirectory() as home:
        village, host = spec.open(out, Path(home))
        with locked(out):
            spec.save(out, village.setup, replay_of=str(folder))
            for dawn in (it for it in records if it["type"] == "dawn"):
                # A run that was carried on may have been given other settings. Its extensions are all in the recipe.
                settings = resolve([dawn["settings"], {"extensions": []}])
                village = (
                    village
                    if settings == village.settings
                    else Village(host, Setup(settings, host.version, home), str(out))
                )
                village.send = _Recorded([it for it in records if it.get("day") == dawn["day"]]).send
                yield from run_here(village, host.world, dawn["day"])
            if any(it["type"] == "final" for it in records):
                take_final_reading(village, host.world)


def first_difference(folder: Path, out: Path) -> str | None:
    for original, again in zip(days_in(folder), days_in(out), strict=True):
        old, new = _told(original), _told(again)
        if differing := [key for key in old if old[key] != new[key]]:
            return f"Day {original.number} differs in: {', '.join(differing)}."
    return None


def _told(day: Day) -> Record:
    return day.to_log() | {"final": day.final}


class _Recorded:
    """One day's replies and faults."""

    def __init__(self, records: list[Record]) -> None:
        self._calls = (it for it in records if it["type"] == "call")
        self._error = next((it["error"] for it in records if it["type"] == "end"), None) or ""

    def send(self, stage: str, prompt: str, schema: dict[str, Any] | None) -> Reply:
        call = next(self._calls, None)
        if call is None and self._error.startswith(OutOfCalls.OPENING):
            raise OutOfCalls(self._error)
        if call is None or (call["stage"], call["prompt"]) != (stage, prompt):
            raise OutOfCalls(f"The run has no recorded reply to this {stage} prompt.")
        tokens = [call.get("tokens", {}).get(key, 0) for key in ("input", "output")]
        if "error" not in call:
            return Reply(call["reply"], call["finish_reason"], tokens[0], tokens[1], call.get("model", ""))
        fault = ProviderFault(call["error"], 0 if call.get("retried") else None)
        fault.input_tokens, fault.output_tokens = tokens
        fault.is_adapted = True  # So that any next try comes with no wait.
        raise fault
