"""The `utilityagent` command."""

import functools
import io
import json
import os
import re
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from utilityagent import __version__
from utilityagent.days import Day, read_days
from utilityagent.deciding import Desk
from utilityagent.errors import BadInput, Problem
from utilityagent.game.ids import NEWEST_VERSION, OLDEST_VERSION, version_numbers
from utilityagent.geometry import Position
from utilityagent.observe import DARK, DROP, census, observe
from utilityagent.settings import Settings, load_settings
from utilityagent.settings.schema import SCENARIOS
from utilityagent.setup import Setup
from utilityagent.templates import render
from utilityagent.text import counted, triple
from utilityagent.village import Village
from utilityagent_lab import runs
from utilityagent_lab.checking import Checker
from utilityagent_lab.display import note, show_day, show_scores
from utilityagent_lab.portrait import show_portrait
from utilityagent_lab.rescoring import rescored
from utilityagent_lab.results import days_in, records_in
from utilityagent_lab.sandbox.chunk import MAX_Y, MIN_Y
from utilityagent_lab.saves import Save
from utilityagent_lab.standin import StandIn, world_file
from utilityagent_lab.standin.console import Console
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER, install_settings, without_pressure
from utilityagent_lab.standin.process import find_java
from utilityagent_lab.villages import Choice, open_village

app = typer.Typer(
    help=f"UtilityAgent {__version__}: a language model looks after a Minecraft village.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

WorldFolder = Annotated[Path | None, typer.Option("--world", help="A Java Edition save. It is only read.")]
Center = Annotated[
    str | None,
    typer.Option(metavar="X,Y,Z", help="The village's center. In a save, the default is the largest village's bell."),
]
Scenario = Annotated[
    str | None,
    typer.Option(help=f"A generated village: a YAML file, or one of {', '.join(SCENARIOS)}. The default is plains."),
]
Pressure = Annotated[
    str | None, typer.Option(metavar="SCENARIO", help="Lays this scenario's pressure and difficulty over the village.")
]
Seed = Annotated[int, typer.Option(help="Seeds the sandbox and the random planner, but not the model.")]
Config = Annotated[
    Path | None, typer.Option(help="A config.yml. The prompts and extensions folders beside it are used too.")
]
Overrides = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Overrides a setting.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GameVersion = Annotated[str | None, typer.Option(help="The Minecraft version to stand in for, 1.21.4 or later.")]


@app.command()
def run(
    out: Annotated[Path, typer.Option(help="A new folder for the results.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    days: Annotated[int, typer.Option(min=1)] = 3,
    seed: Seed = 0,
    jar: Annotated[Path | None, typer.Option(help="Run this plugin jar in the stand-in server.")] = None,
    game_version: GameVersion = None,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run the agent in the sandbox for some days."""
    # The sandbox's clock stands still unless the agent waits, so here it always waits out its thinking.
    settings, home = _settings(config, overrides) | {"agent.wait-out-thinking": True}, _home(config)
    settings["agent.seed"] = settings["agent.seed"] or seed
    choice = Choice(world, _position(center), scenario, seed, _version(game_version), pressure)
    host = open_village(choice, settings, note)
    village = Village(host, settings, str(out), home)
    runs.check_can_run(village, jar)
    note(f"Running the village at {triple(host.box.center)} {'through the jar' if jar else 'in the sandbox'}...")
    history: list[Day] = []
    for day in (
        runs.run_in_jar(village, host.world, days, jar, home) if jar else runs.run_here(village, host.world, days)
    ):
        show_day(day)
        history.append(day)
    note(f"Saved in {out}. To read it again: utilityagent log {out}")
    if all(day.outcome == "failed" for day in history):
        raise typer.Exit(1)


@app.command("observe")
def observe_village(
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    as_prompt: Annotated[bool, typer.Option("--prompt", help="Print the plan prompt itself.")] = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Show what the agent would be told."""
    settings = _settings(config, overrides)
    host = open_village(Choice(world, _position(center), scenario, seed, pressure=pressure), settings, note)
    village = Village(host, settings, os.devnull, _home(config))
    view, grid = village.look()
    seen = observe(view, grid, difficulty=host.world.difficulty)
    today = Day({"day": 1, "clock": host.clock()}, None)
    today.utility, village.memory.balance = village.ethics.utility(seen.creatures), village.allowance().prices.allowance
    prompt = render(village.templates.plan, Desk(village, view, seen, today).fields())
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
    position = _position(center)
    if position is None or (command is None) != jsonl:
        raise BadInput("Give --center, and either one command in quotes or --jsonl.")
    checker = Checker(_settings(config, overrides), position)
    if command is not None:
        answer = checker.command(command)
        print(
            answer["verdict"] + (f": {answer['reason']}" if answer["reason"] else ""), *answer["commands"], sep="\n  "
        )
        return
    unreadable = 0
    for line in sys.stdin.buffer:
        answer = checker.line(line.decode("utf-8-sig", "replace"))
        unreadable += "error" in answer
        print(json.dumps(answer), flush=True)
    if unreadable:
        raise BadInput(f'{unreadable} of the lines could not be read. Each was answered with an "error".')


@app.command()
def log(
    folder: Annotated[Path, typer.Argument(help="A run's --out, or a village's folder from a server.")],
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Show what happened on each day."""
    _settings(config, overrides)
    days = days_in(folder)
    for day in days:
        if as_json:
            print(json.dumps(day.to_log(), sort_keys=True))
        else:
            show_day(day, every_command=True)


@app.command()
def score(
    folder: Annotated[Path, typer.Argument(help="A run's --out, or a village's folder from a server.")],
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Score the same days under other ethics, such as --set ethics.framework=average. No model is called."""
    # With no planner to tell, a template cannot be at fault for what it leaves out.
    ethics = Setup(_settings(config, overrides) | {"agent.planner": "idle"}, NEWEST_VERSION, _home(config)).ethics
    originals, days = days_in(folder), read_days(rescored(records_in(folder), ethics))
    if as_json:
        for day in days:
            print(json.dumps(day.to_log(), sort_keys=True))
    else:
        show_scores(days, originals, ethics.framework.name)


@app.command()
def server(
    jar: Annotated[Path, typer.Option(help="The plugin jar.")],
    out: Annotated[Path, typer.Option(help="The server's folder. Give the same one again to restart it.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    seed: Seed = 0,
    game_version: GameVersion = None,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Start the stand-in server, with its console on standard input."""
    if overrides and not config and (out / PLUGIN_FOLDER / "config.yml").is_file():
        config = out / PLUGIN_FOLDER / "config.yml"
    settings = _settings(config, overrides)
    choice = Choice(world, _position(center), scenario, seed, _version(game_version), pressure)
    host = open_village(choice, without_pressure(settings), note)
    find_java(jar)
    origin = f"save {world.resolve().name}" if world else f"scenario {scenario or 'plains'}, seed {seed}"
    world_file.restore(host.world, out, origin)
    # With no settings given, the plugin's own config.yml is left as it is.
    env = install_settings(out, settings, _home(config)) if config or overrides else None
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


def _settings(config: Path | None, overrides: list[str] | None) -> Settings:
    return load_settings(str(config) if config else None, overrides or ())


def _home(config: Path | None) -> str | None:
    return str(config.parent) if config else None


def _position(text: str | None) -> Position | None:
    if text is None:
        return None
    parts = re.fullmatch(r"\s*(-?\d{1,8})[,\s]+(-?\d{1,8})[,\s]+(-?\d{1,8})\s*", text)
    if not parts or not MIN_Y <= int(parts[2]) <= MAX_Y:
        raise BadInput(f"--center takes three whole numbers, like 189,-59,329, with y from {MIN_Y} to {MAX_Y}.")
    return int(parts[1]), int(parts[2]), int(parts[3])


def _version(text: str | None) -> str | None:
    if text and (not re.fullmatch(r"\d+(\.\d+){1,2}", text) or version_numbers(text) < version_numbers(OLDEST_VERSION)):
        raise BadInput(f"--game-version takes a version from {OLDEST_VERSION} on, like 1.21.8 or 26.2.")
    return text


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
