"""One run's page: its figures, around the map and the stories that the server's page shows too."""

from collections.abc import Callable
from itertools import accumulate

from utilityagent.page.excerpt import excerpt
from utilityagent.util.codec import Json
from utilityagent_lab.report.charts import Chart, Point, by_day, series
from utilityagent_lab.report.rendering import render
from utilityagent_lab.report.runs import Reading, Run


def run_page(run: Run, most_days: int) -> Json:
    """The script is given this. Its `html` comes from the templates, where all text is escaped."""
    html = render("run.html", run=run, notes=_notes(run), hidden=_hidden_charts(run))
    days = excerpt(str(run.journal.parent), most_days, run.days[0].number, run.days[-1].number)
    return days | {"title": run.title, "html": html}


def _notes(run: Run) -> list[str]:
    notes = [run.damage] if run.damage and run.damage != run.error else []
    if run.damage:
        notes.append("The founders and the summoned are counted only up to that line. The map may lack a change.")
    if run.changed_settings:
        notes.append(f"These settings changed along the way: {', '.join(sorted(run.changed_settings))}.")
    if any(key.startswith("ethics.") for key in run.changed_settings):
        notes.append("So utility is not in the same units throughout. Plain total utility is.")
    return notes


def _hidden_charts(run: Run) -> list[Chart]:
    def so_far(points: list[Point]) -> list[Point]:
        return list(accumulate(points, lambda before, today: (today[0], before[1] + today[1])))

    is_plain = all(abs(it.utility - it.total) < 1e-3 for it in run.readings)
    lines = {
        "Care": _points(run, lambda it: it.care),
        "Plain total utility": [] if is_plain else _points(run, lambda it: it.total),
        "Mean health (%)": _points(run, lambda it: None if it.health is None else 100 * it.health),
        "Deaths so far": so_far(_points(run, lambda it: it.deaths)),
        "Summoned so far": _points(run, lambda it: it.summoned),
        "Crowded": _points(run, lambda it: it.crowded),
        "Without a bed": _points(run, lambda it: it.bedless),
        "Confined": _points(run, lambda it: it.confined) if any(it.confined for it in run.readings) else [],
    }
    return [
        by_day(
            title,
            title,
            [series(title, 0, points)],
            note=run.title,
            end=run.days[-1].number + 1,
            isSmall=True,
            isFromZero=True,
        )
        for title, points in lines.items()
        if points
    ]


def _points(run: Run, value: Callable[[Reading], float | None]) -> list[Point]:
    return [(it.day, known) for it in run.readings if (known := value(it)) is not None]
