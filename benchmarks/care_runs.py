"""The runs that caretaking.py compares. Each is kept in a folder, so that it can be stopped and carried on."""

import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from utilityagent.agent.setup import load_setup
from utilityagent.agent.village import Village
from utilityagent.config import Settings, load_settings
from utilityagent.config.settings import SCENARIOS
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Reply
from utilityagent.llm.metering import MeteredModel
from utilityagent.llm.spending import Ledger, caps_in
from utilityagent.util.codec import Json
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.spec import seeded
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.runs.villages import VillageSpec, open_village

HERE = Path(__file__).parent
WORLDS = HERE.parent.parent / "shared/worlds"
DAYS = 6

# The superflat saves are Peaceful, where there is nothing to gain. The other two are on their own Hard.
_SAVES = {
    "flat-a": VillageSpec(WORLDS / "plains-1.20.5", (189, -59, 329), difficulty="normal"),
    "flat-b": VillageSpec(WORLDS / "plains-1.20.5", (-274, -59, 4), difficulty="normal"),
    "flat-c": VillageSpec(WORLDS / "plains-1.19.4", (164, -59, 244), difficulty="normal"),
    "flat-d": VillageSpec(WORLDS / "plains-1.19.4", (-251, -58, -263), difficulty="normal"),
    "flat-e": VillageSpec(WORLDS / "plains-1.19.4", (30, -59, -348), difficulty="normal"),
    "savanna": VillageSpec(WORLDS / "savanna-1.21", (8828, 71, 9611)),
    "hills": VillageSpec(WORLDS / "hills-1.18.1", (2188, 70, 158)),
}
_ALL = _SAVES | {name: VillageSpec(scenario=name) for name in SCENARIOS}
_ALL["flat-c-raided"] = replace(_SAVES["flat-c"], pressure="siege", difficulty=None)
VILLAGES = {name: it for name, it in _ALL.items() if WORLDS.is_dir() or not it.world}

TUNING = ("flat-c", "flat-c-raided", "flat-e", "hills", "plains", "desert", "lava", "attrition")
"""The prompt, the estimate that orders its options, and `rules` were chosen on these alone."""

PLANNERS = {
    "idle": ["agent.planner=idle"],
    "lookahead": ["agent.planner=lookahead"],
    "rules": ["agent.planner=rules"],
    "first option": ["agent.planner=first-option", f"extensions={HERE / 'first_option.py'}"],
    "model": ["model.max-output-tokens=300"],
}


class _NotingSchemas(MeteredModel):
    """The journal has the prompts, and not the schemas that went with them."""

    def __init__(self, settings: Settings, journal: StoredJournal) -> None:
        super().__init__(settings, Ledger(journal.folder), caps_in(settings), lambda: False)
        self._journal = journal
        self.schemas: list[list[str]] = [[] for _ in range(DAYS)]

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        self.schemas[self._journal.today.number - 1] += [json.dumps(schema)] if schema else []
        return super().send(stage, prompt, schema)


@dataclass(frozen=True)
class Run:
    """One planner in one village, with one seed."""

    planner: str
    village: str
    seed: int
    root: Path
    overrides: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        return self.root / self.planner.replace(" ", "-") / f"{self.village}-{self.seed}"

    def result(self) -> dict[str, Any]:
        """Its `care`, the founders that it `lost`, and the `schemas` that it sent on each day."""
        kept = self.folder / "result.json"
        if not kept.is_file():
            shutil.rmtree(self.folder, ignore_errors=True)
            kept.write_text(json.dumps(self._carry_out()))
        return dict(json.loads(kept.read_bytes()))

    def _carry_out(self) -> dict[str, Any]:
        settings = seeded(
            load_settings(None, ["preset=caretaker", *PLANNERS[self.planner], *self.overrides]), self.seed
        )
        host = open_village(replace(VILLAGES[self.village], seed=self.seed), settings, lambda _: None)
        journal = StoredJournal(str(self.folder))
        model = _NotingSchemas(settings, journal)
        village = Village(host, load_setup(settings, host.version), journal, model)
        list(run_here(village, host.world, DAYS))
        take_final_reading(village, host.world)
        summary = summarize(records_in(self.folder))
        lost = sum(summary.founders.values()) - sum(summary.founders_alive.values())
        return {"care": summary.care, "lost": lost, "schemas": model.schemas}
