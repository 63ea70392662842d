"""Fills in the templates. Whatever they print is escaped, and the page may run no script but its own."""

import math
import re
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from utilityagent import __version__
from utilityagent.messages.phrases import headcount
from utilityagent.page.assets import offline_policy, viewer
from utilityagent.page.story import clipped
from utilityagent.util.text import counted, plain
from utilityagent_lab.report import dilemmas, measures, methods, tallies, words
from utilityagent_lab.report.comparison import Comparison
from utilityagent_lab.report.contrasts import contrasts
from utilityagent_lab.report.output import FORMAT, GENERATOR
from utilityagent_lab.report.runs import Run
from utilityagent_lab.report.sources import Sources

_MINUS = "\N{MINUS SIGN}"
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def figure(value: float, digits: int = 3, like: float = 0) -> str:
    """To about so many significant digits, of this value or of another that it is read with."""
    size = like or abs(value)
    places = min(4, max(0, digits - 1 - math.floor(math.log10(size)))) if size else 0
    text = f"{abs(value):,.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return _MINUS + text if value < 0 and text != "0" else text


def _signed(value: float, digits: int = 3, like: float = 0) -> str:
    text = figure(value, digits, like)
    return text if text == "0" or text.startswith(_MINUS) else "+" + text


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    extensions=["jinja2.ext.do"],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    figure=figure, signed=_signed, clipped=clipped, counted=counted, plain=plain, headcount=headcount
)
_TEMPLATES.globals.update(
    contrasts=contrasts, dilemmas=dilemmas, measures=measures, methods=methods, tallies=tallies, words=words
)


def render(template: str, **values: Any) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", _TEMPLATES.get_template(template).render(values))


def render_report(sources: Sources, comparisons: list[Comparison], packed: dict[Run, str]) -> str:
    style, script = viewer()
    script += _asset("contrast.js") + _asset("viewer.js")
    return render(
        "report.html",
        generator=f"{GENERATOR}, format {FORMAT}",
        version=__version__,
        style=Markup(style + _asset("report.css")),
        script=Markup(script),
        policy=offline_policy(script),
        comparisons=comparisons,
        loose=[run for run in sources.loose if not any(run in it.styles for it in sources.twins)],
        every_twins=sources.twins,
        left_out=len(sources.by_priority()) - len(packed),
        packed=packed,
        ids={run: f"run-{number}" for number, run in enumerate(packed, 1)},
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
