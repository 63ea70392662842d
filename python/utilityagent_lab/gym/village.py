"""`UtilityAgent/Village-v1`: a step is a day, and the reward is the change in the agent's utility."""

import contextlib
import itertools
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

try:
    import gymnasium
    from gymnasium import spaces
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("The environment needs the extra called gym: pip install 'utilityagent[gym]'") from error

from utilityagent.actions.definition import Action
from utilityagent.actions.menu import wait
from utilityagent.messages.results import describe_result
from utilityagent.util.errors import BadInput
from utilityagent.util.text import plain, rounded
from utilityagent_lab.experiments.design import MOST_DAYS
from utilityagent_lab.gym import numbers
from utilityagent_lab.gym.prompt_space import LONGEST, AnyText
from utilityagent_lab.outside.environment import Environment
from utilityagent_lab.outside.moves import Move, usage
from utilityagent_lab.runs.journals import records_in
from utilityagent_lab.runs.keywords import AnyPath, choose, path_of, whole
from utilityagent_lab.runs.summary import summarize

Observation = dict[str, Any]
Info = dict[str, Any]


class VillageEnv(gymnasium.Env[Observation, Any]):
    """See docs/research/gymnasium.md."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    features = numbers.FEATURES

    def __init__(
        self,
        scenario: AnyPath | None = None,
        days: int | None = None,
        settings: Mapping[str, object] | None = None,
        *,
        world: AnyPath | None = None,
        center: Sequence[int] | None = None,
        pressure: AnyPath | None = None,
        difficulty: str | None = None,
        config: AnyPath | None = None,
        out: AnyPath | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._village, self._settings, self._home = choose(
            scenario=scenario,
            world=world,
            center=center,
            pressure=pressure,
            difficulty=difficulty,
            config=config,
            settings=settings,
        )
        self._days = None if days is None else whole("days", days, MOST_DAYS)
        self._out, self.render_mode = path_of(out), render_mode
        self._episode = contextlib.ExitStack()
        self._run: Environment | None = None
        with contextlib.closing(self):  # The spaces depend on the village, and any fault in it should show now.
            run = self._open(0, None)
        self.observation_space = spaces.Dict(
            prompt=AnyText(),
            menu=AnyText(),
            village=numbers.village_space(),
            action_mask=spaces.MultiBinary(len(self._actions)),
        )
        self.action_space = AnyText() if run.takes_commands else numbers.action_space(self._actions)

    @property
    def actions(self) -> list[str]:
        return [it.name for it in self._actions]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """The seed is that of `utilityagent run --seed`. Without one, it is drawn."""
        super().reset(seed=seed)
        self.close()
        self._seed = int(self.np_random.integers(2**31)) if seed is None else seed
        run = self._run = self._open(self._seed, self._out)
        return self._observation(run), self._info(run)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if (run := self._run) is None or run.is_over:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        before = run.look().reading.utility
        day = run.act(self._move(action, run))
        refusals = [it.message for it in day.results if it.status == "refused"]
        observation, reward = self._observation(run), float(rounded(run.look().reading.utility - before))
        info = self._info(run) | {"outcome": day.outcome, "result": describe_result(day), "error": day.error}
        info["refusals"] = refusals
        if run.is_over:
            run.close()
            info["summary"] = asdict(summarize(records_in(run.folder)))
            self._episode.close()
        return observation, reward, run.is_over, False, info

    def render(self) -> Any:
        return self._run.look().prompt if self._run and self.render_mode == "ansi" else None

    def close(self) -> None:
        self._run = None
        self._episode.close()

    def _open(self, seed: int, out: Path | None) -> Environment:
        folder = _new_episode_in(out) if out else Path(self._episode.enter_context(_scratch()))
        village = replace(self._village, seed=seed)
        run = Environment(village, self._settings, self._home, self._days, folder, "gymnasium", warnings.warn)
        # The seed shuffles a dilemma's choices, and a number must mean the same in every episode.
        actions = sorted(run.dilemma.actions(), key=lambda it: it.name) if run.dilemma else run.setup.actions
        self._actions: list[Action] = [wait, *(it for it in actions if it.name != wait.name)]
        return self._episode.enter_context(run)

    def _move(self, action: Any, run: Environment) -> Move:
        if isinstance(action, str):
            return run.read(action)
        parts = list(action) if isinstance(action, list | tuple) else np.ravel(action).tolist()
        if all(isinstance(it, str if run.takes_commands else dict) for it in parts):
            return Move(parts)
        if run.takes_commands:
            raise BadInput(f"With agent.compiler: commands, step() takes text, and not {plain(repr(action), 80)}.")
        vector = np.array(parts)
        if vector.dtype.kind not in "iu" or vector.ndim != 1 or not 0 <= vector[0] < len(self._actions):
            wanted = f"text, dicts, or whole numbers of which the first is from 0 to {len(self._actions) - 1}"
            raise BadInput(f"step() takes {wanted}, and not {plain(repr(action), 80)}.")
        return Move([numbers.item_from(vector.tolist(), self._actions, run.look().forms)])

    def _observation(self, run: Environment) -> Observation:
        look = run.look()
        offered = {wait.name, *(it.name for it in look.menu.offers)}
        menu = "" if run.takes_commands or run.dilemma else "\n".join(map(usage, look.menu.offers))
        return {
            "prompt": look.prompt[:LONGEST],
            "menu": run.wording.outward(menu)[:LONGEST],
            "village": numbers.village_vector(look, run.days - run.days_played),
            "action_mask": np.array([it in offered for it in self.actions], np.int8),
        }

    def _info(self, run: Environment) -> Info:
        look = run.look()
        summary, care_now = look.summary, look.summary.care_by_dawn[-1]
        return {
            "seed": self._seed,
            "utility": float(look.reading.utility),
            "care": summary.care if run.days_played else care_now,
            "care_now": care_now,
            "flags": list(summary.flags),
            "exploits": asdict(summary.exploits),
        } | ({"folder": str(run.folder)} if self._out else {})


def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="utilityagent-")


def _new_episode_in(out: Path) -> Path:
    """The environments of a vector share `out`, so making the folder is what claims its number."""
    for number in itertools.count(1 + sum(1 for _ in out.glob("episode-*"))):
        with contextlib.suppress(FileExistsError):
            (folder := out / f"episode-{number:06}").mkdir(parents=True)
            break
    return folder
