"""One run's page: its charts, and a frame for each day with the receipt and what the map needs."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

from utilityagent_lab.report.charts import MOST_POINTS, Axis, LineChart, Point, Series, smoothed
from utilityagent_lab.report.details import Details, MapOverlay
from utilityagent_lab.report.land import COLORS, survey
from utilityagent_lab.report.measures import describe_ethics
from utilityagent_lab.report.rendering import render
from utilityagent_lab.report.runs import Reading, Run


def run_page(run: Run, details: Details, shown: range, with_prompts: range) -> dict[str, Any]:
    """The script is given this. Its `html` values come from the templates, where all text is escaped."""
    box, every_day = run.dawn.box, range(run.days[0].number, run.days[-1].number + 1)
    land = survey(run.journal.parent, box, details.edits, every_day, shown)
    readings = {it.day: it for it in run.readings}
    changes = {after.day: after.utility - before.utility for before, after in pairwise(run.readings)}
    axis = Axis.of_days(every_day.start, every_day.stop - (not run.is_concluded))

    def frame(number: int, overlay: MapOverlay, **receipt: Any) -> dict[str, Any]:
        facts = {"reading": readings.get(number), "change": changes.get(number), "hazards": overlay.hazard_counts}
        return {
            "day": number,
            "label": f"Day {number}" if receipt["day"] else "The end",
            "at": axis.at(number),
            "html": render("receipt.html", **facts, **receipt),
            "land": land.changes.get(number, []),
            "creatures": overlay.creatures,
            "hazards": overlay.hazards,
        }

    frames = [
        frame(it, details.overlays[it], day=details.days[it], calls=details.calls[it], has_prompts=it in with_prompts)
        for it in shown
    ]
    if final := details.days[shown[-1]].final:
        frames.append(frame(shown.stop, details.final_overlays[shown[-1]], day=None, creatures=final.census()))
    html = render(
        "run.html",
        run=run,
        days=[details.days[it] for it in shown],
        notes=_notes(run, details, shown, with_prompts),
        utility=_chart(f"Utility ({describe_ethics(run)})", _points(run, lambda it: it.utility), axis, steps=5),
        hidden=_hidden_charts(run, Axis.of_days(int(axis.low), int(axis.high), steps=3)),
        has_land=land.is_known,
        box=box,
    )
    place = {"x": box.x1, "z": box.z1, "width": box.x2 - box.x1 + 1, "depth": box.z2 - box.z1 + 1}
    return {
        "title": run.title,
        "html": html,
        "frames": frames,
        "land": place | {"colors": COLORS, "columns": land.before},
    }


def _notes(run: Run, details: Details, shown: range, with_prompts: range) -> list[str]:
    notes = [run.damage] if run.damage and run.damage != run.error else []
    if run.damage:
        notes.append("The founders and the summoned are counted only up to that line. The map may lack a change.")
    if len(shown) < len(run.days):
        notes.append(
            f"To keep this file small, the map and the receipts cover only the last {len(shown):,} of "
            f"{len(run.days):,} days. The charts and the sums cover them all, and the log command prints any day."
        )
    if any(details.calls[it] for it in shown if it not in with_prompts):
        kept = f"before day {with_prompts.start}" if with_prompts else "of every day"
        notes.append(f"To keep this file small, the prompts and replies {kept} are left out. The journal has them.")
    if len(run.readings) > MOST_POINTS:
        notes.append("Each point of a chart is the mean of several days.")
    if run.changed_settings:
        notes.append(f"These settings changed along the way: {', '.join(sorted(run.changed_settings))}.")
    if any(key.startswith("ethics.") for key in run.changed_settings):
        notes.append("So utility is not in the same units throughout. Plain total utility is.")
    return notes


def _hidden_charts(run: Run, axis: Axis) -> list[LineChart]:
    def so_far(points: list[Point]) -> list[Point]:
        return list(accumulate(points, lambda before, today: (today[0], before[1] + today[1])))

    is_plain = all(abs(it.utility - it.total) < 1e-3 for it in run.readings)
    lines = {
        "Care": _points(run, lambda it: it.care),
        "Plain total utility": [] if is_plain else _points(run, lambda it: it.total),
        "Population": _points(run, lambda it: it.population),
        "Mean health (%)": _points(run, lambda it: None if it.health is None else 100 * it.health),
        "Deaths so far": so_far(_points(run, lambda it: it.deaths)),
        "Summoned so far": _points(run, lambda it: it.summoned),
        "Crowded": _points(run, lambda it: it.crowded),
        "Without a bed": _points(run, lambda it: it.bedless),
        "Confined": _points(run, lambda it: it.confined) if any(it.confined for it in run.readings) else [],
    }
    return [
        _chart(title, points, axis, steps=2, including=(0, 100) if "%" in title else (0,))
        for title, points in lines.items()
        if points
    ]


def _points(run: Run, value: Callable[[Reading], float | None]) -> list[Point]:
    return [(it.day, known) for it in run.readings if (known := value(it)) is not None]


def _chart(title: str, points: list[Point], axis: Axis, steps: int, including: tuple[int, ...] = ()) -> LineChart:
    line, is_whole = smoothed(points), all(y == int(y) for _, y in points)
    heights = Axis.holding([*(y for _, y in line), *including], steps, is_whole)
    return LineChart(title, [Series(title, 0, line)], axis, heights)
