"""The `utilityagent` command."""

import functools
import io
import json
import os
import platform
import signal
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from utilityagent import __version__
from utilityagent.agent.doctor import check_setup, line
from utilityagent.agent.setup import Setup
from utilityagent.agent.village import Village
from utilityagent.config.loading import read_config
from utilityagent.config.templates import render
from utilityagent.journal.days import Day, read_days
from utilityagent.llm.spending import LEDGER, Ledger
from utilityagent.minecraft.creatures import census
from utilityagent.minecraft.ids import NEWEST_VERSION
from utilityagent.observation import DARK, DROP, observe
from utilityagent.planning import Drafter
from utilityagent.util.errors import BadInput, Problem
from utilityagent.util.text import counted
from utilityagent_lab.cli.check import Checker
from utilityagent_lab.cli.options import (
    AsJson,
    Center,
    Config,
    Difficulty,
    GameVersion,
    Overrides,
    Pressure,
    Results,
    Scenario,
    Seed,
    WorldFolder,
    home_of,
    position_of,
    settings_of,
    version_of,
)
from utilityagent_lab.cli.summary import show_summary
from utilityagent_lab.cli.village_map import show_portrait
from utilityagent_lab.display import note, show_day, show_scores
from utilityagent_lab.experiments.design import STUDIES, load_design
from utilityagent_lab.experiments.export import export
from utilityagent_lab.experiments.run import announce, conduct
from utilityagent_lab.runs.journals import days_in, records_in
from utilityagent_lab.runs.replay import first_difference, replay
from utilityagent_lab.runs.rescore import rescored
from utilityagent_lab.runs.rules import note_rules
from utilityagent_lab.runs.run import carry_out
from utilityagent_lab.runs.spec import seeded, versions
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.saves import Save
from utilityagent_lab.standin import StandIn, world_file
from utilityagent_lab.standin.console import Console
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER, install_settings, without_pressure
from utilityagent_lab.standin.process import find_java

app = typer.Typer(
    help=f"UtilityAgent {__version__}: a language model looks after a Minecraft village.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def run(
    out: Annotated[Path, typer.Option(help="The folder for the results. Give the same one again to carry on.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    difficulty: Difficulty = None,
    days: Annotated[int, typer.Option(min=1, help="In all, with any that --out already has.")] = 3,
    seed: Seed = 0,
    jar: Annotated[Path | None, typer.Option(help="Run this plugin jar in the stand-in server.")] = None,
    game_version: GameVersion = None,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run the agent in the sandbox for some days, and sum up how the village fared."""
    settings, home = seeded(settings_of(config, overrides), seed), home_of(config)
    choice = VillageSpec(
        world,
        position_of(center),
        scenario,
        seed,
        version_of(game_version),
        pressure,
        difficulty=difficulty,
    )
    history = carry_out(choice, settings, home, days, out, jar)
    print()
    show_summary(summarize(records_in(out)))
    note(f"Saved in {out}. To see it: utilityagent report {out} --out {out / 'report.html'}")
    if all(day.outcome == "failed" for day in history):
        raise typer.Exit(1)


@app.command()
def experiment(
    file: Annotated[str, typer.Argument(help=f"A YAML file, or one of the studies: {', '.join(STUDIES)}.")],
    out: Annotated[Path, typer.Option(help="The folder for the results. Give the same one again to carry on.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Runs at once. By default one for each core, or 1 with a model.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")] = None,
    days: Annotated[int | None, typer.Option(min=1, help="In place of the file's.")] = None,
    seeds: Annotated[int | None, typer.Option(min=1, max=10000, help="How many, in place of the file's.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check the file, say what it may spend, and stop.")
    ] = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run each condition of an experiment from the same villages and seeds, beside an idle control."""
    if jobs and scheduler:
        raise BadInput("Give --jobs or --scheduler, not both.")
    size = {key: count for key, count in (("days", days), ("seeds", seeds)) if count}
    design = load_design(file, config, overrides or [], size, note)
    announce(design, out)
    if not dry_run and not conduct(design, out, jobs, scheduler):
        raise typer.Exit(1)


@app.command()
def report(
    folders: Annotated[list[Path], typer.Argument(help="Runs, experiments, or folders copied from a server.")],
    out: Annotated[Path, typer.Option(help="The HTML file to write.")],
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Write one HTML file that opens offline."""
    from utilityagent_lab.report import write_report  # SciPy's statistics take a second to load.

    settings_of(config, overrides)
    write_report(folders, out)
    note(f"Open {out}")


@app.command("replay")
def replay_run(
    folder: Annotated[Path, typer.Argument(help="A run's --out, or one of the folders under an experiment's runs.")],
    out: Annotated[Path, typer.Option(help="A new folder for the replay.")],
    trust_extensions: Annotated[
        bool, typer.Option("--trust-extensions", help="Run the Python that the run recorded.")
    ] = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run it again from its recorded settings and replies, with no model, and say whether it came out the same."""
    if config or overrides:
        note("A replay uses the settings that the run recorded, so --config and --set change nothing.")
    for day in replay(folder, out, trust_extensions):
        show_day(day)
    if difference := first_difference(folder, out):
        raise Problem(f"The replay is not the same as the run. {difference}")
    note("Every day came out as it was recorded.")


@app.command("export")
def export_days(
    folder: Annotated[Path, typer.Argument(help="A run, an experiment, or a village's folder from a server.")],
    out: Annotated[Path, typer.Option(help="A new file that ends in .csv or .jsonl.")],
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Write one row for each day, as CSV or as JSON Lines."""
    settings_of(config, overrides)
    if out.exists():
        raise BadInput(f"{out} is already there. Choose another --out, or delete it.")
    export(folder, out)


@app.command("observe")
def observe_village(
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    difficulty: Difficulty = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    as_prompt: Annotated[bool, typer.Option("--prompt", help="Print the plan prompt itself.")] = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Show what the agent would be told."""
    settings = settings_of(config, overrides)
    choice = VillageSpec(world, position_of(center), scenario, seed, pressure=pressure, difficulty=difficulty)
    host = open_village(choice, settings, note)
    note(choice.describe_difficulty())
    village = Village(host, Setup(settings, host.version, home_of(config)), os.devnull)
    view, grid = village.look()
    seen = observe(view, grid, difficulty=host.world.difficulty)
    today = Day({"day": 1, "clock": host.clock()}, None)
    today.utility, village.memory.state.balance = (
        village.ethics.utility(seen.creatures),
        village.allowance().prices.allowance,
    )
    prompt = render(village.setup.templates.plan, Drafter(village, view, seen, today).fields())
    indexed = Save(world).beds_in(grid.unknown_chunks()) if world else []
    unseen_beds = sum(map(view.bounds.contains, indexed))
    if unseen_beds:
        note(f"The save's index has {counted(unseen_beds, 'more bed')} in those chunks, which the agent cannot see.")
    if as_json:
        creatures, hazards = census(it.kind for it in seen.friends()), seen.hazard_counts()
        facts: dict[str, object] = {"drop_edges": hazards.pop(DROP, 0), "dark_ground": hazards.pop(DARK, 0)}
        facts |= {"center": seen.center, "utility": today.utility, "creatures": creatures, "hazards": hazards}
        print(json.dumps(facts | {"beds": seen.beds + unseen_beds, "unseen_beds": unseen_beds, "prompt": prompt}))
    elif as_prompt:
        print(prompt)
    else:
        show_portrait(view, seen, today.utility)


@app.command()
def check(
    center: Annotated[str, typer.Option(metavar="X,Y,Z", help="The village's center.")],
    command: Annotated[str | None, typer.Argument(help="One command, in quotes.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer each JSON line of standard input.")] = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Ask the guard about a command, by its text alone."""
    position = position_of(center)
    if position is None or (command is None) != jsonl:
        raise BadInput("Give --center, and either one command in quotes or --jsonl.")
    checker = Checker(settings_of(config, overrides), position)
    if command is not None:
        answer = checker.command(command)
        print(
            answer["verdict"] + (f": {answer['reason']}" if answer["reason"] else ""), *answer["commands"], sep="\n  "
        )
        return
    unreadable = 0
    for typed in sys.stdin.buffer:
        answer = checker.line(typed.decode("utf-8-sig", "replace"))
        unreadable += "error" in answer
        print(json.dumps(answer), flush=True)
    if unreadable:
        raise BadInput(f'{unreadable} of the lines could not be read. Each was answered with an "error".')


@app.command()
def log(
    folder: Results,
    as_summary: Annotated[bool, typer.Option("--summary", help="Sum up the whole run, with its care.")] = False,
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Show what happened on each day."""
    settings_of(config, overrides)
    if as_summary:
        summary = summarize(records_in(folder))
        if as_json:
            print(json.dumps(asdict(summary), sort_keys=True))
        else:
            show_summary(summary)
        return
    for day in days_in(folder):
        if as_json:
            print(json.dumps(day.to_log(), sort_keys=True))
        else:
            show_day(day, every_command=True)


@app.command()
def score(
    folder: Results,
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Score the same days under other ethics, such as --set ethics.framework=average. No model is called."""
    # With no planner to tell, a template cannot be at fault for what it leaves out.
    ethics = Setup(settings_of(config, overrides) | {"agent.planner": "idle"}, NEWEST_VERSION, home_of(config)).ethics
    originals, days = days_in(folder), read_days(rescored(records_in(folder), ethics))
    if as_json:
        for day in days:
            print(json.dumps(day.to_log(), sort_keys=True))
    else:
        show_scores(days, originals, ethics.framework.name)


@app.command()
def doctor(config: Config = None, overrides: Overrides = None) -> None:
    """Check the settings, and make one small call to each model. The lines are fit to paste into a bug report."""
    print(", ".join(f"{name} {it}" for name, it in versions().items()) + f", on {platform.system()}")
    load, failed = functools.partial(settings_of, config, overrides), []
    with tempfile.TemporaryDirectory() as scratch:
        # Beside a server's own config.yml, the call counts toward that server's caps.
        ledger = Ledger(str(config.parent) if config and (config.parent / LEDGER).is_file() else scratch)
        for finding in check_setup(load, NEWEST_VERSION, home_of(config), ledger, lambda: False):
            print(line(finding), flush=True)
            failed += [finding.name] if finding.passed is False else []
    if failed:
        raise typer.Exit(1 if failed[0].endswith("model") else 2)


@app.command()
def server(
    jar: Annotated[Path, typer.Option(help="The plugin jar.")],
    out: Annotated[Path, typer.Option(help="The server's folder. Give the same one again to restart it.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    difficulty: Difficulty = None,
    seed: Seed = 0,
    game_version: GameVersion = None,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Start the stand-in server, with its console on standard input."""
    if overrides and not config and (out / PLUGIN_FOLDER / "config.yml").is_file():
        config = out / PLUGIN_FOLDER / "config.yml"
    settings = settings_of(config, overrides)
    choice = VillageSpec(
        world,
        position_of(center),
        scenario,
        seed,
        version_of(game_version),
        pressure,
        difficulty=difficulty,
    )
    host = open_village(choice, without_pressure(settings), note)
    note(choice.describe_difficulty())
    find_java(jar)
    origin = f"save {world.resolve().name}" if world else f"scenario {scenario or 'plains'}, seed {seed}"
    world_file.restore(host.world, out, origin)
    note_rules(out)
    # With no settings given, the plugin's own config.yml is left as it is.
    by_village = read_config(str(config) if config else None)[1]
    env = install_settings(out, settings, home_of(config), by_village) if config or overrides else None
    note(
        "A stand-in for Paper {}. Type `help`, or: utilityagent start world {} {} {}".format(
            host.version, *host.box.center
        )
    )
    show = functools.partial(print, flush=True)
    try:
        with StandIn(jar, out, host.world, show, env) as stand_in:
            Console(host.world, host.box.center, show).run(stand_in)
    finally:
        world_file.store(host.world, out, origin)


def reporting_problems(command: Callable[[], object]) -> None:
    # A terminated run stops what it started, as an interrupted one does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    if isinstance(sys.stdout, io.TextIOWrapper):  # A plan in any script must print on any terminal.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command()
    except (Problem, OSError) as problem:
        print(f"Error: {problem}", file=sys.stderr)
        sys.exit(2 if isinstance(problem, BadInput | OSError) else 1)


def main() -> None:
    reporting_problems(app)
