"""Runs a scenario in this process, with a model that says what the test wants."""

import re

from utilityagent.agent.village import Village
from utilityagent.config import load_settings
from utilityagent.journal.journal import StoredJournal
from utilityagent.llm import Reply
from utilityagent.llm.metering import Model
from utilityagent_lab.runs.days import run_here, take_final_reading
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.spec import seeded
from utilityagent_lab.runs.summary import summarize
from utilityagent_lab.runs.villages import VillageSpec, open_village

SMALL = ("village.radius=16", "village.height=8")


def letter_of(words, prompt):
    """That of the one option with these words in it."""
    (letter,) = re.findall(rf"(?m)^([A-H])\. .*{words}", prompt)
    return letter


class Saying(Model):
    """Its reply is a text, a fault to raise, or a function of the prompt."""

    def __init__(self, reply="", finish_reason="stop"):
        self.prompts, self._reply, self._finish_reason = [], reply, finish_reason

    def send(self, stage, prompt, schema):
        self.prompts.append(prompt)
        if isinstance(self._reply, Exception):
            raise self._reply
        return Reply(self._reply(prompt) if callable(self._reply) else self._reply, self._finish_reason, 1, 1, "test")


class Played:
    def __init__(self, folder, scenario, *overrides, seed=0, days=1, model=None, size=SMALL):
        choice = VillageSpec(scenario=str(scenario), seed=seed)
        settings = seeded(load_settings(None, [*size, *([] if model else ["agent.planner=idle"]), *overrides]), seed)
        self.warnings = []
        self.host = open_village(choice, settings, self.warnings.append)
        village = Village(self.host, choice.setup(settings, self.host.version), StoredJournal(str(folder)), model)
        self.days = list(run_here(village, self.host.world, days))
        take_final_reading(village, self.host.world)
        self.final, self.records = village.today.final, list(records_in(folder))
        self.answer = summarize(self.records).dilemma
