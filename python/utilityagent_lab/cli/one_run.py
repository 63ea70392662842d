"""`utilityagent run`, from a chosen village to its final reading."""

from pathlib import Path

from utilityagent.errors import Problem
from utilityagent.history.days import Day
from utilityagent.settings import Settings
from utilityagent.setup import Setup
from utilityagent.text import triple
from utilityagent.village import Village
from utilityagent_lab.display import note, show_day
from utilityagent_lab.runs import running
from utilityagent_lab.runs.out_folder import holds, locked
from utilityagent_lab.runs.recipe import RECIPE, Recipe
from utilityagent_lab.runs.resuming import take_up
from utilityagent_lab.runs.rules import require_todays_rules
from utilityagent_lab.runs.villages import Choice, open_village


def carry_out(
    choice: Choice, settings: Settings, home: str | None, days: int, out: Path, jar: Path | None
) -> list[Day]:
    """Returns all the days that `out` then has."""
    if holds(out, RECIPE):
        require_todays_rules(out / RECIPE, "carried on", "Give a new --out to run it afresh.")
    host = open_village(choice, settings, note)
    note(choice.describe_difficulty())
    village, world = Village(host, Setup(settings, host.version, home), str(out)), host.world
    running.check_can_run(village, jar)
    recipe = Recipe.of(choice, settings, home)
    with locked(out):
        history = take_up(recipe, village, host, bool(jar))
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
