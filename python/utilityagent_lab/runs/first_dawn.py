"""`utilityagent observe`: what the agent would see and be told on its first day."""

from dataclasses import dataclass
from pathlib import Path

from utilityagent.agent.preview import imagine_dawn
from utilityagent.agent.reading import survey
from utilityagent.journal.journal import Journal
from utilityagent.journal.memory import Memory
from utilityagent.llm import Model
from utilityagent.llm.wording import Wording
from utilityagent.minecraft.creatures import census
from utilityagent.observation import DARK, DROP, Observation
from utilityagent.planning import Drafter, Setup
from utilityagent.util.codec import Json
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.saves import Save


@dataclass(frozen=True)
class FirstDawn:
    """Nothing is stored, and no model is asked."""

    observation: Observation
    utility: float
    prompt: str
    unseen_beds: int
    """Those that a save's index has in chunks that cannot be read."""

    def facts(self) -> Json:
        seen, hazards = self.observation, self.observation.hazard_counts()
        facts: Json = {"drop_edges": hazards.pop(DROP, 0), "dark_ground": hazards.pop(DARK, 0), "center": seen.center}
        facts |= {"utility": self.utility, "creatures": census(it.kind for it in seen.friends()), "hazards": hazards}
        return facts | {"beds": seen.beds + self.unseen_beds, "unseen_beds": self.unseen_beds, "prompt": self.prompt}


def first_dawn(host: SandboxHost, setup: Setup, save: Path | None) -> FirstDawn:
    seen = survey(host, setup, Journal(Memory([])), baseline=None, news_of=0)
    journal = imagine_dawn(seen, setup, host, Memory([]))
    prompt = Wording(setup.settings.agent.wording).outward(Drafter(seen, setup, host, Model(), journal).plan_prompt())
    indexed = Save(save).beds_in(seen.view.grid.unknown_chunks()) if save else []
    return FirstDawn(seen, journal.today.utility or 0.0, prompt, sum(map(seen.view.bounds.contains, indexed)))
