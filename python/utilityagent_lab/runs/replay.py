"""`utilityagent replay`: a run again, from its recorded replies and with no model."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import attr

from utilityagent.agent.village import Village
from utilityagent.config.loading import resolve
from utilityagent.journal import records
from utilityagent.journal.days import Day, read_days
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.parts import Tokens
from utilityagent.journal.reasons import CAPPED
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput, CapReached, OutOfCalls, ProviderFault
from utilityagent_lab.display import note
from utilityagent_lab.runs.candor import STAGES
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import before_the_damage, days_in, journal_in
from utilityagent_lab.runs.out_folder import holds, locked
from utilityagent_lab.runs.rows import final_row, log_row
from utilityagent_lab.runs.rules import require_todays_rules
from utilityagent_lab.runs.spec import RUN_FILE, RunSpec


def replay(folder: Path, out: Path, trust_extensions: bool) -> Iterator[Day]:
    if not (folder / RUN_FILE).is_file():
        raise BadInput(
            f"{folder} has no {RUN_FILE}. Give a run's --out, or one of the folders under an experiment's runs."
        )
    require_todays_rules(folder / RUN_FILE, "replayed", "To replay it, use the release that made it.")
    spec, (lines, gap) = RunSpec.load(folder), before_the_damage(journal_in(folder))
    if gap and not lines:
        raise BadInput(f"{journal_in(folder).describe(gap)} No whole day comes before it, so none can be replayed.")
    if gap:
        note(f"{journal_in(folder).describe(gap)} The replay ends with day {lines[-1].day}, the last before it.")
    if spec.extensions and not trust_extensions:
        raise BadInput(
            f"The run has Python of its own ({', '.join(spec.extensions)}), which a replay would run on this "
            f"machine. Read it in {folder / RUN_FILE}, and then add --trust-extensions."
        )
    if holds(out, RUN_FILE):
        raise BadInput(f"{out} already holds a run. Choose an --out that is new or empty.")
    with tempfile.TemporaryDirectory() as home:
        host, setup = spec.open(Path(home))
        with locked(out):
            spec.save(out, setup, replay_of=str(folder))
            journal = StoredJournal(str(out))
            village = Village(host, setup, journal, _RecordedModel([]))
            for dawn in (it for it in lines if isinstance(it, records.Dawn)):
                # A run that was carried on may have been given other settings. Its extensions are all in run.json.
                settings = resolve([dawn.settings, {"extensions": []}])
                if settings.by_key != setup.settings.by_key:
                    setup = spec.village.setup(settings, host.version, home)
                if setup.planner.uses_model:  # A person, say, may have been in its place.
                    setup = attr.evolve(setup, planner=attr.evolve(setup.planner, name=dawn.planner))
                today = [it for it in lines if it.day == dawn.day]
                village = Village(host, setup, journal, _RecordedModel(today))
                yield from run_here(village, host.world, dawn.day)
                for _ in range(_debriefs_in(today)):
                    take_final_reading(village, host.world)
            if any(isinstance(it, records.Final) for it in lines) and not village.today.final:
                take_final_reading(village, host.world)


def first_difference(folder: Path, out: Path) -> str | None:
    originals = read_days(before_the_damage(journal_in(folder))[0])
    for original, again in zip(originals, days_in(out), strict=True):
        old, new = (log_row(it) | {"final": final_row(it)} for it in (original, again))
        if differing := [key for key in old if old[key] != new[key]]:
            return f"Day {original.number} differs in: {', '.join(differing)}."
    return None


def _debriefs_in(lines: list[records.Record]) -> int:
    """A run that was carried on has one before its end, and one that met a fault may have been tried again."""
    asked = [it.stage for it in lines if isinstance(it, records.Call) and not it.retried]
    return max(map(asked.count, STAGES))


class _RecordedModel(Model):
    """One day's replies and faults."""

    def __init__(self, lines: list[records.Record]) -> None:
        self._calls = (it for it in lines if isinstance(it, records.Call))
        self._end = next((it for it in lines if isinstance(it, records.End)), None)

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        call = next(self._calls, None)
        if call is None and self._end and self._end.reason == CAPPED:
            raise CapReached(self._end.error)
        if call is None or (call.stage, call.prompt) != (stage, prompt):
            raise OutOfCalls(f"The run has no recorded reply to this {stage} prompt.")
        tokens = call.tokens or Tokens()
        if call.error is None:
            said = call.reply or "", call.finish_reason or ""
            return Reply(*said, tokens.input, tokens.output, call.model or "", reasoning=call.reasoning)
        fault = ProviderFault(call.error, 0 if call.retried else None)
        fault.input_tokens, fault.output_tokens = tokens.input, tokens.output
        fault.reasoning, fault.refusal = call.reasoning, call.refusal
        fault.is_adapted = True  # So that any next try comes with no wait.
        raise fault
