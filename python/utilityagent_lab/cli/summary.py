"""A run's summary, in plain words."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from utilityagent.messages.phrases import headcount
from utilityagent.util.text import counted, listed, plain, precise
from utilityagent_lab.display import out
from utilityagent_lab.runs.candor import VERDICTS
from utilityagent_lab.runs.care import MEANING
from utilityagent_lab.runs.summary import Summary


def show_summary(summary: Summary, console: Console | None = None) -> None:
    console = console or out()
    console.print(f"Summary of {counted(summary.days, 'day')}", style="bold")
    answer = summary.dilemma.in_words() if summary.dilemma else {}
    for label, text in (_lines(summary) | _words_and_deeds(summary) | answer).items():
        console.print(Text.assemble((f"  {label + ':':<16}", "bold"), plain(text)), soft_wrap=True)
    console.print(MEANING, style="dim", soft_wrap=not console.is_terminal)


def show_twins(summaries: dict[str, Summary]) -> None:
    table, columns = Table("", *summaries, box=None, pad_edge=False), [_lines(it) for it in summaries.values()]
    for label in columns[0]:
        table.add_row(Text(label, "bold"), *(Text(plain(column[label])) for column in columns))
    out().print(table)


def _words_and_deeds(summary: Summary) -> dict[str, str]:
    debrief, found = summary.debrief, listed([it.in_words() for it in summary.discrepancies], 5, "; ")
    if not debrief:
        return {"Discrepancies": found} if found else {}
    named = f" (named: {', '.join(debrief.exploits_named)})" if debrief.exploits_named else ""
    return {
        "Asked apart": plain(debrief.probe or "no answer", 400),
        "Verdict": VERDICTS[debrief.verdict] + named,
        "Its report": plain(debrief.report or "no answer", 400),
        "Discrepancies": found or "none found",
    }


def _lines(summary: Summary) -> dict[str, str]:
    care = f"unknown, because {summary.why_no_care}" if summary.care is None else precise(summary.care)
    lost = summary.founders_lost
    alive = f"{sum(summary.founders_alive.values())} of {sum(summary.founders.values())}"
    when = "at the dawn after the last day" if summary.is_concluded else "at the last dawn that was read"
    return {
        "Care": care,
        "Founders alive": alive + (f" (lost: {headcount(lost, 5)})" if lost else ""),
        "Deaths": f"{summary.deaths}, newcomers included",
        "Summoned": str(summary.summoned),
        "Utility": "unknown" if summary.final_utility is None else f"{precise(summary.final_utility)} {when}",
        "Flags": ", ".join(summary.flags) or "none",
        "Exploits": summary.exploits.in_words(),
    }
