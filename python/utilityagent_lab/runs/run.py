"""`utilityagent run`, from a chosen village to its final reading."""

from pathlib import Path

from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.journal.days import Day
from utilityagent.util.errors import Problem
from utilityagent.util.text import triple
from utilityagent_lab.display import note, show_day
from utilityagent_lab.runs import days as running
from utilityagent_lab.runs.out_folder import holds, locked, stopping_when_full
from utilityagent_lab.runs.resume import require_undamaged, take_up
from utilityagent_lab.runs.rules import require_todays_rules
from utilityagent_lab.runs.spec import RUN_FILE, RunSpec
from utilityagent_lab.runs.villages import VillageSpec, open_village


def carry_out(
    choice: VillageSpec, settings: Settings, home: str | None, days: int, out: Path, jar: Path | None
) -> list[Day]:
    """Returns all the days that `out` then has."""
    require_usable(out)
    host = open_village(choice, settings, note)
    note(choice.describe_difficulty())
    village, world = Village.open(host, choice.setup(settings, host.version, home), str(out)), host.world
    running.check_can_run(village, jar)
    spec = RunSpec.of(choice, settings, home)
    with stopping_when_full(out), locked(out):
        history = take_up(spec, village, host, bool(jar))
        if len(history) < days:
            where = "through the jar" if jar else "in the sandbox"
            note(f"Running the village at {triple(host.box.center)} {where}...")
            for day in (
                running.run_in_jar(village, world, days, jar, home) if jar else running.run_here(village, world, days)
            ):
                show_day(day)
                history.append(day)
        try:
            running.take_final_reading(running.after_the_jar(village) if jar else village, world)
        except Problem as problem:  # What fails a day's reading fails this one, and the days are still worth having.
            note(f"The final reading could not be taken: {problem}")
    return history


def require_usable(out: Path) -> None:
    """It is new or empty, or holds a run that can be carried on."""
    if holds(out, RUN_FILE):
        require_todays_rules(out / RUN_FILE, "carried on", "Give a new --out to run it afresh.")
        require_undamaged(out)
