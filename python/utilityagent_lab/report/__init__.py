"""`utilityagent report`: one HTML file that opens offline. docs/research/reports.md describes it.

`sources` and `runs` read every journal once, for the figures, and `comparison` sets conditions side by side. `budget`
chooses the days that are shown in full. `templates/` lay out the figures, and the script of `utilityagent.page` draws
the charts, the map and each day's story, as it does on a server.
"""

from pathlib import Path

from utilityagent_lab.report.budget import pack_runs
from utilityagent_lab.report.comparison import compare
from utilityagent_lab.report.output import check_can_replace, save
from utilityagent_lab.report.rendering import render_report
from utilityagent_lab.report.sources import read_sources
from utilityagent_lab.runs.journals import Salvage

__all__ = ["write_report"]


def write_report(folders: list[Path], out: Path) -> Salvage:
    """Each folder is an experiment's, a run's or a server's, or holds several of those. Raises `BadInput`."""
    check_can_replace(out)
    salvage = Salvage()
    sources = read_sources(folders, salvage)
    comparisons = [compare(study) for study in sources.studies]
    save(out, render_report(sources, comparisons, pack_runs(sources.by_priority())))
    return salvage
