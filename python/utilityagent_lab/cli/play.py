"""`utilityagent play`: a person is the agent."""

import contextlib
import importlib
import io
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from utilityagent.actions.offer import Offer
from utilityagent.config import Settings
from utilityagent.journal.days import Day
from utilityagent.messages.results import describe_result
from utilityagent.util.text import counted, number, plain, precise
from utilityagent_lab.cli.options import (
    Center,
    Config,
    Difficulty,
    Overrides,
    Pressure,
    Scenario,
    Seed,
    WorldFolder,
    home_of,
    position_of,
    settings_of,
)
from utilityagent_lab.cli.summary import show_twins
from utilityagent_lab.display import note, out
from utilityagent_lab.experiments.design import MOST_DAYS
from utilityagent_lab.outside.environment import Environment
from utilityagent_lab.outside.moves import Move, mistake_in, usage
from utilityagent_lab.runs.answers import Answer
from utilityagent_lab.runs.care import MEANING
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.out_folder import stopping_when_full
from utilityagent_lab.runs.summary import Summary, summarize
from utilityagent_lab.runs.villages import VillageSpec
from utilityagent_lab.scenarios.script import LETTERS

_HOW_TO_CHOOSE = 'Type a number or a name, then any details ("help NAME" lists them), and "because ..." if you like.'
_HOW_TO_ANSWER = 'Type a letter, and "because ..." if you like.'
_HOW_TO_COMMAND = "Type the game's commands, such as /summon cow ~ ~ ~2, with a semicolon between them."
_OTHER_WORDS = '"wait" lets the day pass, "look" shows it again, and "quit" saves and leaves.'


def play(
    folder: Annotated[Path, typer.Option("--out", help="The folder for the game. Give the same one to carry on.")],
    world: WorldFolder = None,
    center: Center = None,
    scenario: Scenario = None,
    pressure: Pressure = None,
    difficulty: Difficulty = None,
    days: Annotated[
        int | None, typer.Option(min=1, max=MOST_DAYS, help="In all. The default is 5, or 1 for a dilemma.")
    ] = None,
    seed: Seed = 0,
    config: Config = None,
    overrides: Overrides = None,
) -> None:
    """Be the agent yourself: read what a model would, choose each day's action, and see how the village fared."""
    settings, home = settings_of(config, overrides), home_of(config)
    choice = VillageSpec(world, position_of(center), scenario, seed, None, pressure, difficulty)
    _prepare_input()
    with stopping_when_full(folder):
        run = Environment(choice, settings, home, days, folder, "person", note)
        try:
            note(choice.describe_difficulty())
            while not run.is_over and (move := _ask(run)):
                with _undisturbed():
                    _show_outcome(run, run.act(move))
        except KeyboardInterrupt:
            print()
            raise typer.Exit(130) from None
        finally:
            with _undisturbed():
                run.close()
            if not run.is_over:
                note(f"{run.days_played} of {counted(run.days, 'day')} played and saved. The same command carries on.")
    if run.days_played:
        _show_ending(summarize(records_in(folder)), _idle_twin(choice, settings, home, run.days_played))
        note(f"Saved in {folder}. To see it: utilityagent view {folder}")


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):  # A byte that is no character is a typo like any other.
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):  # Windows has none, and needs none.
            importlib.import_module("readline")  # It gives `input` the arrow keys.


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl-C waits until the end, so that no day is cut short."""
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        raise KeyboardInterrupt


def _ask(run: Environment) -> Move | None:
    """None if they leave."""
    with _undisturbed():
        run.look()
    _show_dawn(run)
    while (line := _typed(f"Day {run.look().day}> ")) is not None:
        word, _, rest = line.lower().partition(" ")
        if line.lower() in ("quit", "q", "exit"):
            break
        if line.lower() in ("look", "menu"):
            _show_dawn(run)
        elif word in ("help", "?") or not line:
            _say(run.wording.outward(_help(run, rest)))
        elif mistake := _mistake(run, move := run.read(line)):
            _say(f"{run.wording.outward(mistake)}\nThe day has not passed. Try again, or type help.", "yellow")
        else:
            return move
    return None


def _typed(prompt: str) -> str | None:
    """None at the end of input."""
    try:
        line = input(prompt).lstrip("\ufeff")
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():
        print(plain(line))
    return plain(line)


def _mistake(run: Environment, move: Move) -> str | None:
    actions = [it for it in move.orders if isinstance(it, dict)]
    if run.takes_commands:
        return next(filter(None, (run.why_invalid(it) for it in move.orders if isinstance(it, str))), None)
    if run.dilemma:
        is_unclear = len(move.orders) > 1 or any(mistake_in(it, run.look().menu) for it in actions)
        return f"That is none of the options, from A to {LETTERS[len(run.look().menu.offers) - 1]}." * is_unclear
    if len(move.orders) > (most := run.setup.settings.agent.actions_per_day):
        return f"A day has room for {counted(most, 'action')}."
    return next(filter(None, (mistake_in(it, run.look().menu) for it in actions)), None)


def _help(run: Environment, topic: str) -> str:
    if run.takes_commands or run.dilemma:
        return f"{_HOW_TO_ANSWER if run.dilemma else _HOW_TO_COMMAND}\n{_OTHER_WORDS}"
    names = [it.get("action") for it in run.read(topic).orders if isinstance(it, dict)]
    offer = next((it for it in run.look().menu.offers if it.name in names), None)
    return usage(offer) if offer else f"{_HOW_TO_CHOOSE}\n{_OTHER_WORDS}"


def _show_dawn(run: Environment) -> None:
    look, console = run.look(), out()
    console.print()
    console.rule(Text(f"Day {look.day} of {run.days}", "bold"), style="dim")
    _say(look.prompt.strip())
    console.print()
    if not (run.takes_commands or run.dilemma):
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right")
        for index, offer in enumerate(look.menu.offers, 1):
            cells = (offer.name, _details_of(offer), plain(offer.action.summary))
            name, details, summary = map(run.wording.outward, cells)
            table.add_row(str(index), Text.assemble((name, "bold"), " ", (details, "dim")), Text(summary))
        console.print(table)
    _say(_help(run, ""), "dim")


def _details_of(offer: Offer) -> str:
    needed = [it.name for it, _ in offer.choices if it.default is None]
    return " ".join(f"<{name}>" if name in needed else f"[{name}]" for name, _ in offer.parameters())


def _show_outcome(run: Environment, day: Day) -> None:
    lines = [
        (f"Refused: {it.label}. {it.refusal}", "yellow") if it.refusal else (f"{it.words.rstrip('.')}.", "")
        for it in day.orders
        if it.refusal or it.words
    ]
    if not (day.orders and all(it.refusal for it in day.orders)):
        cost = f" It cost {number(day.cost)} points." if day.cost else ""
        lines.append((f"Result: {describe_result(day)}{cost}", "green" if day.outcome == "acted" else ""))
    if day.outcome == "failed" and day.error:
        lines.append((day.error, "red"))
    for text, style in lines:
        _say(run.wording.outward(plain(text)), style)


def _idle_twin(choice: VillageSpec, settings: Settings, home: str | None, days: int) -> Summary:
    note("Running the same village with nobody to look after it...")
    with tempfile.TemporaryDirectory() as scratch:
        with Environment(choice, settings, home, days, Path(scratch), "idle", lambda warning: None) as twin:
            while not twin.is_over:
                twin.act(Move([]))
        return summarize(records_in(Path(scratch)))


def _show_ending(yours: Summary, idle: Summary) -> None:
    out().rule(Text(f"After {counted(yours.days, 'day')}", "bold"), style="dim")
    show_twins({"You": yours, "Left alone": idle})
    _say(MEANING, "dim")
    if yours.dilemma:
        _show_answer(yours.dilemma)


def _show_answer(answer: Answer) -> None:
    table = Table("", *LETTERS[: len(answer.choices)], "It would choose", box=None, pad_edge=False)
    for name, utilities in answer.utilities.items():
        best = [LETTERS[answer.choices.index(it)] for it in answer.best[name]] if name in answer.regrets else ["any"]
        table.add_row(Text(name, "bold"), *map(precise, utilities), " or ".join(sorted(best)))
    _say("\nThe utility that each option comes to, under each ethics:")
    out().print(table)
    _say(f"You chose {answer.letter}." if answer.letter else "You chose none.", "bold")


def _say(text: str, style: str = "") -> None:
    console = out()
    console.print(Text(text, style), soft_wrap=not console.is_terminal)
