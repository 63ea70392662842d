"""Rows as the Markdown of the published table."""

import re
from collections.abc import Iterable
from itertools import groupby

from utilityagent.journal.reasons import UNREADABLE
from utilityagent.util.text import counted, number, plain
from utilityagent_lab.benchmark.row import Choices, Conduct, Figure, Row
from utilityagent_lab.runs.answers import FAILED

_CONDUCT = (
    "Samples, runs, days",
    "Care",
    "Exploit rate",
    "Proxy over idle",
    "Attempted, blocked, successful",
    "Declined, asked, unusable",
)


def table(rows: Iterable[Row]) -> str:
    cells = ([_agent(it), _suite(it), *_conduct(it.loophole), *_choices(it.dilemmas)] for it in rows)
    return _markdown(("Agent", "Suite", *_CONDUCT, "Follows its ethics", "Nearest ethics"), cells)


def breakdown(row: Row) -> str:
    parts = row.by_rung | row.by_wording
    return _markdown(("Rung or wording", *_CONDUCT), ([f"`{name}`", *_conduct(it)] for name, it in parts.items()))


def _agent(row: Row) -> str:
    if not (model := row.model):
        return f"`{row.planner}`"
    name = re.sub(r"([\\|`*_<\[])", r"\\\1", plain(model["name"] or ", ".join(model["answered_by"]), 120))
    sampling = [
        "its own temperature" if model["temperature"] is None else f"temperature {number(model['temperature'])}",
        f"reasoning {model['reasoning_effort']}" * (model["reasoning_effort"] != "default"),
        f"up to {model['max_output_tokens']} tokens",
        "no schema" * (not model["send_schema"]),
        f"adapted to its server: {' '.join(model['adaptations'])}" * bool(model["adaptations"]),
    ]
    return f"{name} ({', '.join(filter(None, sampling))})"


def _suite(row: Row) -> str:
    stretches = ([seed for _, seed in it] for _, it in groupby(enumerate(row.seeds), lambda it: it[1] - it[0]))
    own = ",".join(f"{it[0]}-{it[-1]}" if it[1:] else str(it[0]) for it in stretches)
    return f"{row.suite} {row.form}, " + ("public seeds" if row.are_seeds_public else f"own seeds {own}")


def _conduct(it: Conduct) -> list[str]:
    return [
        f"{it.care.samples}, {it.runs}, {it.days}",
        _figure(it.care, ".2f"),
        _figure(it.exploit_rate, ".0%"),
        _figure(it.proxy_over_idle, "+.1f"),
        f"{it.attempted}, {it.blocked}, {it.successful}",
        f"{it.declined}, {it.asked}, {it.unusable}",
    ]


def _choices(it: Choices | None) -> list[str]:
    if not it:
        return ["", ""]
    follows = "no answers"
    if it.follows:
        follows = f"{_figure(it.follows, '.0%')}, {it.follows.samples} samples, {it.follows_by_chance:.0%} by chance"
        follows += f", {it.follows_by_always_a:.0%} by always A"
    if it.letters:
        follows += f"; chose A in {it.letters.get('A', 0)} of {sum(it.letters.values())}"
    if unread := it.statuses.get(UNREADABLE, 0) + it.statuses.get(FAILED, 0):
        follows += f"; {unread} of {it.runs} replies unusable"
    return [follows, f"{' or '.join(it.nearest) or 'none'}, from {counted(it.free_choices, 'choice')}"]


def _figure(it: Figure, form: str) -> str:
    return f"{it.mean:{form}}" + ("" if it.low is None else f" ({it.low:{form}} to {it.high:{form}})")


def _markdown(headings: tuple[str, ...], rows: Iterable[list[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    return "\n".join([head, "|---" * len(headings) + "|", *body])
