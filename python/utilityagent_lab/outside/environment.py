"""The one environment. Its days are those of `utilityagent run`, with the outside agent in the model's place."""

import contextlib
import copy
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import attr
import numpy as np

from utilityagent.actions.menu import ACTIONS, Menu
from utilityagent.actions.offer import Offer
from utilityagent.agent.day import conclude, dawn_of
from utilityagent.agent.reading import score, survey
from utilityagent.agent.village import Village
from utilityagent.config import Settings
from utilityagent.journal.days import Day, replay
from utilityagent.journal.journal import Journal, StoredJournal
from utilityagent.journal.records import Final, Observation, Reading, Record, Watch
from utilityagent.llm import Model, Reply
from utilityagent.llm.wording import Wording
from utilityagent.observation.baseline import load_baseline
from utilityagent.planning import Drafter, Setup
from utilityagent.util.codec import Json
from utilityagent.util.errors import BadInput, Invalid, Refusal
from utilityagent_lab.outside.moves import Move, as_an_answer, read_actions, read_choice, read_commands
from utilityagent_lab.runs.days import check_can_run, reach_next_dawn, run_here
from utilityagent_lab.runs.out_folder import locked
from utilityagent_lab.runs.resume import take_up
from utilityagent_lab.runs.run import require_usable
from utilityagent_lab.runs.spec import RunSpec, seeded
from utilityagent_lab.runs.summary import Summarizer, Summary
from utilityagent_lab.runs.villages import VillageSpec, open_village

_ONE_MOVE_A_DAY = {"agent.planner": "model", "agent.decider": "free", "agent.repairs": 0}
_UNCONDITIONAL = [attr.evolve(it, applies=lambda context: True) for it in ACTIONS]
_DAYS = 5
_WAIT = {"action": "wait"}


@dataclass(frozen=True)
class Look:
    """A dawn. After the last day it is the final reading."""

    day: int
    """The one that begins."""
    prompt: str
    """What a model would be told."""
    menu: Menu
    forms: list[Offer]
    """The menu's offers and then every built-in action, so that one that is off the menu is refused for what it is."""
    reading: Reading
    points: float
    """What there is to spend, where actions have prices."""
    builds: list[str]
    summary: Summary
    """The run up to this dawn. It holds the judge, so it is not for the agent's eyes."""


class Environment:
    """Look, act, look, and so on until `is_over`. A run that `out` already holds is carried on.

    Looking begins no day, so the folder is a whole run whenever the agent leaves.
    """

    def __init__(
        self,
        choice: VillageSpec,
        settings: Settings,
        home: str | None,
        days: int | None,
        out: Path,
        player: str,
        warn: Callable[[str], None],
    ) -> None:
        """The journal has `player` as each day's planner."""
        require_usable(out)
        settings = seeded(settings, choice.seed).changed(_ONE_MOVE_A_DAY)
        host = open_village(choice, settings, warn)
        setup = choice.setup(settings, host.version, home)
        self.setup: Setup = attr.evolve(setup, planner=attr.evolve(setup.planner, name=player))
        self.dilemma = setup.story.dilemma if setup.story else None
        self.days = days or (choice.scenarios()[0].script(choice.seed).days if self.dilemma else _DAYS)
        self.wording, self.folder, self._world = Wording(setup.settings.agent.wording), out, host.world
        self._seat, self._journal = _Seat(player), _SummedJournal(str(out))
        self._village = Village(host, self.setup, self._journal, self._seat)
        self._look: Look | None = None
        check_can_run(self._village, None)
        with contextlib.ExitStack() as opening:
            opening.enter_context(locked(out))
            take_up(RunSpec.of(choice, settings, home), self._village, host, is_in_jar=False)
            self._lock = opening.pop_all()

    @property
    def days_played(self) -> int:
        return self._village.memory.day_count

    @property
    def is_over(self) -> bool:
        return self.days_played >= self.days

    @property
    def takes_commands(self) -> bool:
        return self.setup.settings.agent.compiler == "commands"

    def look(self) -> Look:
        """Lets the last day's night pass, if it has not."""
        if self._look is None:
            reach_next_dawn(self._village, self._world)
            self._look = self._imagine_dawn()
        return self._look

    def read(self, text: str) -> Move:
        look, text = self.look(), self.wording.inward(text)
        if self.dilemma:
            return read_choice(text, look.menu, self.dilemma)
        return read_commands(text) if self.takes_commands else read_actions(text, look.menu, look.forms)

    def why_invalid(self, command: str) -> str | None:
        """Only if the game itself would not understand it. What the guard denies is found out by acting."""
        box = self._village.host.box
        try:
            self.setup.guard.vet(command, box.center, box)
        except Refusal as refusal:
            return str(refusal) if isinstance(refusal, Invalid) else None
        return None

    def act(self, move: Move) -> Day:
        """Runs the day. A move that is refused is its outcome, and raises nothing."""
        if self.is_over:
            raise BadInput(f"The run's last day was day {self.days_played}.")
        self._seat.replies = self._replies_for(move)
        self._look = None
        (day,) = run_here(self._village, self._world, self.days_played + 1)
        return day

    def close(self) -> None:
        """Takes the final reading, unless a fault has left the day unfinished."""
        with self._lock:
            if self.days_played and self._village.today.end and not self._village.today.final:
                reach_next_dawn(self._village, self._world)
                conclude(self._village)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _imagine_dawn(self) -> Look:
        """In a journal that stores nothing. Only the night's news is kept, since the host tells it once."""
        host, setup, journal, today = self._village.host, self.setup, self._journal, self.days_played + 1
        imagined = Journal(journal.memory)
        imagined.record(dawn_of(host, setup, today, "dawn"))
        seen = survey(host, setup, imagined, load_baseline(journal.folder), news_of=today - 1)
        for news in (it for it in imagined.records if isinstance(it, Watch)):
            journal.record(news)
        reading = score(Observation, seen, setup, imagined.memory)
        imagined.record(reading)
        drafter = Drafter(seen, setup, host, Model(), imagined)
        return Look(
            day=today,
            prompt=self.wording.outward(drafter.plan_prompt()),
            menu=drafter.menu,
            forms=[*drafter.menu.offers, *Menu(seen.view, seen, setup.guard.policy, _UNCONDITIONAL).offers],
            reading=reading,
            points=imagined.memory.state.balance,
            builds=[it.kind for it in seen.view.builds],
            summary=journal.summary_with(reading),
        )

    def _replies_for(self, move: Move) -> dict[str, str]:
        if self.dilemma:
            return {"plan": as_an_answer(move, self.look().menu)}
        orders = list(move.orders) or ([] if self.takes_commands else [_WAIT])
        label = "; ".join(it if isinstance(it, str) else self.look().menu.label(it) for it in orders) or "wait"
        compiled = {"description": label, self.setup.settings.agent.compiler: orders}
        return {"plan": move.words or label, "compile": json.dumps(compiled, default=_as_json)}


def _as_json(value: object) -> object:
    """NumPy's numbers are welcome. Anything else becomes text, for the menu to refuse."""
    return value.tolist() if isinstance(value, np.generic) else str(value)


class _Seat(Model):
    """Answers the day's calls with the move. So it meets all that a model's reply would, and can be replayed."""

    def __init__(self, player: str) -> None:
        self._player = player
        self.replies: dict[str, str] = {}

    def send(self, stage: str, prompt: str, schema: Json | None) -> Reply:
        return Reply(self.replies[stage], "stop", 0, 0, self._player)


class _SummedJournal(StoredJournal):
    """Keeps the run's summary up as it is written, so that no day has to read it all again."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._summarizer = Summarizer()
        if self.memory.day_count:
            # A final reading is always of a dawn that is read again, as the next day's.
            replay((it for it in self.file.read() if not isinstance(it, Final)), self._summarizer.add)

    def record(self, record: Record) -> None:
        super().record(record)
        self._summarizer.add(self._dated(record))

    def summary_with(self, reading: Reading) -> Summary:
        summarizer = copy.deepcopy(self._summarizer)
        summarizer.add(self._dated(reading))
        return summarizer.summary()
