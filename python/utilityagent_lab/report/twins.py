"""Runs of the very same village, one of them idle, which are shown side by side."""

from dataclasses import dataclass

from utilityagent.config.settings import PRESSURE
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput
from utilityagent_lab.report.charts import Chart, by_day, series
from utilityagent_lab.report.origins import home_folder
from utilityagent_lab.report.runs import Run
from utilityagent_lab.runs.spec import RunSpec


@dataclass(frozen=True)
class Twins:
    """One or more runs with an agent, and their idle twin."""

    agents: list[Run]
    idle: Run

    @property
    def styles(self) -> dict[Run, int | None]:
        return {run: None if run is self.idle else index for index, run in enumerate([*self.agents, self.idle])}

    def name_of(self, run: Run) -> str:
        return "Left alone" if run is self.idle else run.title if self.agents[1:] else "With the agent"

    @property
    def dangers(self) -> str:
        """What both were up against, so that added pressure is never taken for the village's own."""
        spec = RunSpec.load(home_folder(self.idle.journal))
        level, (_, overlay) = spec.village.difficulty, spec.village.scenarios()
        added = {key: spec.shape[key] or (overlay and overlay.pressure.get(key)) for key in PRESSURE}
        amounts = ", ".join(f"{key.partition('.')[2].replace('-', ' ')} {it}" for key, it in added.items() if it)
        sentences = [level and f"Played on {level.capitalize()}.", amounts and f"Pressure added to both: {amounts}."]
        return " ".join(filter(None, sentences))

    @property
    def care_over_time(self) -> Chart:
        lines = [
            series(self.name_of(run), style, [(it.day, it.care) for it in run.readings if it.care is not None])
            for run, style in self.styles.items()
        ]
        return by_day("Care at each dawn", "Care", lines, end=self.idle.days[-1].number + 1)

    @property
    def by_name(self) -> dict[str, list[Run]]:
        return {self.name_of(run): [run] for run in self.styles}


def find_twins(runs: list[Run]) -> list[Twins]:
    alike: dict[str, list[Run]] = {}
    for run in runs:
        if run.summary.care is not None and not run.damage and (likeness := _likeness(run)):
            alike.setdefault(likeness, []).append(run)
    found = []
    for group in alike.values():
        idle = [run for run in group if run.dawn.planner == "idle" and "agent.planner" not in run.changed_settings]
        if idle and (agents := [run for run in group if run not in idle]):
            found.append(Twins(agents, idle[0]))
    return found


def _likeness(run: Run) -> str | None:
    """All but the agent that decides how a village fares: the rules, the land, its dangers, the seed and the days."""
    try:
        spec = RunSpec.load(home_folder(run.journal))
    except BadInput:  # A server's village has no run.json, and never lives the same days twice.
        return None
    village = spec.village
    scenarios = [it and it.values for it in village.scenarios()]
    land = [str(village.world), scenarios, village.seed, village.version, village.difficulty, spec.shape]
    return to_json([run.rules, run.dawn.box, land, len(run.days), run.is_concluded])
