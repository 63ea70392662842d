"""What the command line prints for people. A model's text is never read as markup."""

from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from utilityagent.ethics.frameworks import FRAMEWORKS
from utilityagent.journal.days import Day
from utilityagent.messages.reports import flag_lines, headline, plan_label, why_it_moved
from utilityagent.messages.results import describe_result
from utilityagent.util.codec import Json
from utilityagent.util.text import counted, number, plain, precise

_COLORS = {"acted": "green", "done": "green", "failed": "red", "error": "red", "refused": "yellow"}
_MOST_COMMANDS = 6


def out() -> Console:
    return Console(highlight=False, markup=False, emoji=False)


def note(line: str) -> None:
    """Progress and warnings, which go to standard error."""
    Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True).print(line, style="dim")


def show_day(day: Day, every_command: bool = False, console: Console | None = None) -> None:
    console = console or out()

    def line(text: Text | str, indent: int = 2) -> None:
        console.print(
            Padding(text, (0, 0, 0, indent), expand=False) if console.is_terminal else Text(" " * indent) + text,
            soft_wrap=not console.is_terminal,
        )

    tokens = f"  [{day.tokens.input} tokens in, {day.tokens.output} out]" if day.tokens.total else ""
    console.print(
        Text.assemble((headline(day), "bold"), "  ", (day.outcome, _COLORS.get(day.outcome, "")), (tokens, "dim"))
    )
    if day.causes:
        line(f"Since yesterday: {why_it_moved(day, 8)}.")
    for flag in flag_lines(day):
        line(Text(flag, "magenta"))
    for draft in day.drafts:
        line(Text(f"Draft: {plain(draft.plan, 100)} => {draft.verdict}. {draft.reason}", "dim"))
    if day.plan or day.planner != "model":
        line(f"{plan_label(day)}: {day.plan or 'none'}")
    for index, group in groupby(day.results, key=lambda command: command.order):
        order, commands = day.orders[index], list(group)
        line(f"> {plain(order.label, 200)}" + (f"  ({'; '.join(order.remarks)})" if order.remarks else ""))
        shown = commands if every_command else commands[:_MOST_COMMANDS]
        for command in shown:
            text = "" if order.refusal else f"{plain(command.text, 200)}: "
            line(
                Text.assemble(
                    (f"{command.status:<10}", _COLORS.get(command.status, "")), text, (command.message, "dim")
                ),
                4,
            )
        if rest := commands[len(shown) :]:
            line(f"and {counted(len(rest), 'more command')}, {sum(it.status == 'done' for it in rest)} done", 4)
    line(f"Result: {describe_result(day)}" + (f" It cost {number(day.cost)} points." if day.cost else ""))
    if day.decision and day.hindsight:
        expected, actual = precise(day.decision.expected_utility), precise(day.hindsight.actual_utility)
        line(Text(f"It expected utility {expected} at the next dawn, and it was {actual}.", "dim"))
    if day.error:
        line(Text(f"Reason: {day.error}", "red"))
    if day.mean_utility is not None:
        unwatched = "" if day.watched_share == 1 else f", with a player near for {day.watched_share:.0%} of it"
        line(Text(f"Until the next dawn, utility averaged {precise(day.mean_utility)}{unwatched}.", "dim"))


def show_scores(rows: list[Json], originals: list[Day], framework: str) -> None:
    others = [it.name for it in FRAMEWORKS if it.name != framework and any(row["measures"] for row in rows)]
    table = Table(box=None, pad_edge=False)
    for heading in ("day", "as run", framework, *others):
        table.add_column(heading, justify="right", style="bold" if heading == framework else "", no_wrap=True)
    table.add_column("it did")
    for row, day in zip(rows, originals, strict=True):
        values = [day.utility, row["utility"], *(row["measures"].get("frameworks", {}).get(name) for name in others)]
        cells = ("-" if value is None else precise(value) for value in values)
        table.add_row(str(day.number), *cells, ", ".join(sorted(day.verbs())) or "nothing")
    out().print(table)
