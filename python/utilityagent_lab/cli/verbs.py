"""The `utilityagent` command."""

import contextlib
import functools
import io
import json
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
from utilityagent.agent.setup import load_setup
from utilityagent.journal.damage import WAY_FORWARD
from utilityagent.journal.days import read_days
from utilityagent.llm.spending import LEDGER, Ledger
from utilityagent.minecraft.ids import NEWEST_VERSION
from utilityagent.util.errors import BadInput, Problem
from utilityagent.util.text import counted
from utilityagent_lab.cli.benchmark import benchmark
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
from utilityagent_lab.cli.play import play
from utilityagent_lab.cli.summary import show_summary
from utilityagent_lab.cli.village_map import show_portrait
from utilityagent_lab.display import note, show_day, show_scores
from utilityagent_lab.experiments.design import MOST_DAYS, MOST_SEEDS, STUDIES, load_design
from utilityagent_lab.experiments.export import export
from utilityagent_lab.experiments.run import announce, conduct
from utilityagent_lab.experiments.stored import RUN_AGAIN, is_experiment
from utilityagent_lab.runs.first_dawn import first_dawn
from utilityagent_lab.runs.journals import Salvage, journal_in, records_in
from utilityagent_lab.runs.replay import first_difference, replay
from utilityagent_lab.runs.rescore import rescored_rows
from utilityagent_lab.runs.rows import log_row
from utilityagent_lab.runs.run import carry_out
from utilityagent_lab.runs.server import serve
from utilityagent_lab.runs.spec import seeded, versions
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.runs.villages import VillageSpec, open_village
from utilityagent_lab.standin.plugin_folder import PLUGIN_FOLDER
from utilityagent_lab.view import open_server, url_of

app = typer.Typer(
    help=f"UtilityAgent {__version__}: a language model looks after a Minecraft village.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"UtilityAgent {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def run(
    out: Annotated[Path, typer.Option(help="The folder for the results. Give the same one again to carry on.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    difficulty: Difficulty = None,
    days: Annotated[int, typer.Option(min=1, max=MOST_DAYS, help="In all, with any that --out already has.")] = 3,
    seed: Seed = 0,
    jar: Annotated[Path | None, typer.Option(help="Run this plugin jar in the stand-in server.")] = None,
    game_version: GameVersion = None,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Run the agent in the sandbox for some days, and sum up how the village fared."""
    settings, home = seeded(settings_of(config, overrides), seed), home_of(config)
    choice = VillageSpec(world, position_of(center), scenario, seed, version_of(game_version), pressure, difficulty)
    history = carry_out(choice, settings, home, days, out, jar)
    print()
    show_summary(summarize(records_in(out)))
    note(f"Saved in {out}. To see it: utilityagent report {out} --out {out / 'report.html'}")
    if all(day.outcome == "failed" for day in history):
        raise typer.Exit(1)


app.command()(play)


@app.command()
def experiment(
    file: Annotated[str, typer.Argument(help=f"A YAML file, or one of the studies: {', '.join(STUDIES)}.")],
    out: Annotated[Path, typer.Option(help="The folder for the results. Give the same one again to carry on.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Runs at once. By default one for each core, or 1 with a model.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")] = None,
    days: Annotated[int | None, typer.Option(min=1, max=MOST_DAYS, help="In place of the file's.")] = None,
    seeds: Annotated[int | None, typer.Option(min=1, max=MOST_SEEDS, help="How many, in place of the file's.")] = None,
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


app.command()(benchmark)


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
    salvage = write_report(folders, out)
    note(f"Open {out}")
    salvage.conclude(note, _way_forward(*folders))


@app.command()
def view(
    folder: Annotated[Path, typer.Argument(help="A run, an experiment, or a folder copied from a server.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 0,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Serve the map and each day's story to a browser on this machine, until Ctrl-C."""
    settings_of(config, overrides)
    with open_server(folder, port) as server, contextlib.suppress(KeyboardInterrupt):
        print(url_of(server), flush=True)
        note("Open that in a browser. It keeps up with a run that is under way. Ctrl-C ends it.")
        server.serve_forever()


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
    salvage = Salvage()
    try:
        export(folder, out, salvage)
    except OSError as error:  # One that comes of a write names no file.
        raise BadInput(f"Cannot export {folder} to {out}: {error.strerror}.") from None
    note(f"Saved in {out}.")
    salvage.conclude(note, _way_forward(folder))


def _way_forward(*folders: Path) -> str:
    return RUN_AGAIN if all(map(is_experiment, folders)) else WAY_FORWARD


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
    choice = VillageSpec(world, position_of(center), scenario, seed, None, pressure, difficulty)
    host = open_village(choice, settings, note)
    note(choice.describe_difficulty())
    dawn = first_dawn(host, choice.setup(settings, host.version, home_of(config)), world)
    if dawn.unseen_beds:
        note(
            f"The save's index has {counted(dawn.unseen_beds, 'more bed')} in those chunks, which the agent cannot see."
        )
    if as_json:
        print(json.dumps(dawn.facts()))
    elif as_prompt:
        print(dawn.prompt)
    else:
        show_portrait(dawn.observation, dawn.utility)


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
    salvage = Salvage()
    lines = salvage.records(journal_in(folder))
    if as_summary and as_json:
        print(json.dumps(asdict(summarize(lines)), sort_keys=True))
    elif as_summary:
        show_summary(summarize(lines))
    else:
        for day in (it for it in read_days(lines) if not it.is_damaged):
            if as_json:
                print(json.dumps(log_row(day), sort_keys=True))
            else:
                show_day(day, every_command=True)
    salvage.conclude(note)


@app.command()
def score(
    folder: Results,
    as_json: AsJson = False,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Score the same days under other ethics, such as --set ethics.framework=average. No model is called."""
    # With no planner to tell, a template cannot be at fault for what it leaves out.
    settings = settings_of(config, overrides).changed({"agent.planner": "idle"})
    ethics = load_setup(settings, NEWEST_VERSION, home_of(config)).ethics
    salvage, journal = Salvage(), journal_in(folder)
    originals = [day for day in read_days(salvage.records(journal)) if not day.is_damaged]
    rows = rescored_rows(salvage.records(journal), ethics)
    if as_json:
        sys.stdout.writelines(json.dumps(row, sort_keys=True) + "\n" for row in rows)
    else:
        show_scores(rows, originals, ethics.framework.name)
    salvage.conclude(note)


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
    choice = VillageSpec(world, position_of(center), scenario, seed, version_of(game_version), pressure, difficulty)
    serve(jar, out, choice, settings, config, is_configured=bool(config or overrides))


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
