"""`utilityagent run` with an `--out` that may already hold some of its days."""

import shlex
from dataclasses import fields
from pathlib import Path

from utilityagent.agent.recovery import close_if_cut_short
from utilityagent.agent.village import Village
from utilityagent.journal.days import Day
from utilityagent.messages.results import describe_result
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted
from utilityagent_lab.display import note
from utilityagent_lab.runs.journals import before_the_damage, days_in, journal_in, journals_in, records_in
from utilityagent_lab.runs.out_folder import holds
from utilityagent_lab.runs.rebuild import rebuild
from utilityagent_lab.runs.spec import RUN_FILE, RunSpec
from utilityagent_lab.sandbox import SandboxHost


def require_undamaged(out: Path) -> None:
    """The sandbox is rebuilt from every command that was run, so it cannot go past a line that is lost."""
    lines, gap = before_the_damage(journal_in(out)) if journals_in(out) else ([], None)
    if gap and not lines:
        raise BadInput(f"{journal_in(out).describe(gap)} No whole day comes before it. Choose a new --out.")
    if gap:
        raise BadInput(
            f"{journal_in(out).describe(gap)} The run cannot go past it, and was left as it is. To carry on from day "
            f"{lines[-1].day} with no call paid twice: utilityagent replay {shlex.quote(str(out))} --out NEW, and then "
            "this command with --out NEW and without any --jar."
        )


def take_up(spec: RunSpec, village: Village, host: SandboxHost, is_in_jar: bool) -> list[Day]:
    """Returns the days so far, with the sandbox brought to where they left it. Other settings may have changed."""
    out, days = Path(village.journal.folder), []
    if holds(out, RUN_FILE) and (journals := journals_in(out)):
        _require_the_same(RunSpec.load(out), spec, out)
        if (journals[0].parent != out) != is_in_jar:
            raise BadInput(f"The run in {out} was made {'without' if is_in_jar else 'with'} --jar. Carry it on so too.")
        rebuild(host, records_in(out), journals[0].parent)
        if village.memory.recent and close_if_cut_short(village):  # In the jar, the plugin sees to this.
            result = describe_result(village.today)
            note(f"Day {village.today.number} was cut short, and does not run again. Result: {result}")
        days = days_in(out)
        note(f"{out} already has {counted(len(days), 'day')}.")
    spec.save(out, village.setup)
    return days


def _require_the_same(old: RunSpec, new: RunSpec, out: Path) -> None:
    changed = [it.name for it in fields(old.village) if getattr(old.village, it.name) != getattr(new.village, it.name)]
    changed += [key for key, value in old.shape.items() if value != new.shape[key]]
    if changed:
        raise BadInput(
            f"{out} already holds a run of another village, and was left as it is. What differs: {', '.join(changed)}. "
            "Give the same to carry it on, or choose a new --out."
        )
