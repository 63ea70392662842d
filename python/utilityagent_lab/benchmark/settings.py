"""The little that a user may set in a benchmark: the model, how it is sampled, the budget and the seeds."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from utilityagent.config.loading import read_config, read_overrides, resolve
from utilityagent.config.secrets import VARIABLES, merged
from utilityagent.config.settings import Values
from utilityagent.llm import check_model
from utilityagent.planning.planners import PLANNERS
from utilityagent.util.errors import BadInput
from utilityagent.util.text import hyphenated, listed, plain, suggestion

SAMPLING = ("temperature", "reasoning-effort", "max-output-tokens", "send-schema")
QUICK_OUTPUT_TOKENS = 250

_OPEN = ("agent.planner", "limits.tokens-in-all", "limits.money-in-all")
_OPEN_IN_WORDS = f"the keys under model, {', '.join(_OPEN[:-1])} and {_OPEN[-1]}"
_MOST_SEEDS = 1000


def users_own(config: Path | None, overrides: list[str], form: str, warn: Callable[[str], None]) -> Values:
    """A server's config.yml has much else in it, which is passed over aloud. What was typed is refused."""
    written, typed = read_config(str(config) if config else None)[0], read_overrides(overrides)
    if frozen := sorted(key for key in typed if not _is_open(key)):
        raise BadInput(
            f"The suite is frozen, so --set cannot change {listed(frozen, 5)}. It takes {_OPEN_IN_WORDS}. "
            "To vary anything else, write an experiment."
        )
    if config:
        warn(f"The suite is frozen. From {config} it takes only {_OPEN_IN_WORDS}, and no prompts or extensions.")
    given = {key: it for key, it in merged([written, typed]).items() if _is_open(key)}
    planner, known = hyphenated(given.get("agent.planner", "model")), [it.name for it in PLANNERS]
    if planner not in known:
        hint = suggestion(planner, known)
        raise BadInput(f"agent.planner: {plain(planner, 40)} is not one of {', '.join(known)}.{hint}")
    if planner != "model":
        return {"agent.planner": planner}
    for variable in (it for key, it in VARIABLES.items() if key.startswith("compile-model.") and os.environ.get(it)):
        raise BadInput(f"{variable} is set, but in the benchmark one model makes every call. Unset it.")
    check_model(resolve([given]))
    brevity = {"model.max-output-tokens": QUICK_OUTPUT_TOKENS} if form == "quick" else {}
    return brevity | given | {"agent.planner": planner}


def parse_seeds(text: str) -> list[int]:
    seeds: set[int] = set()
    for word in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", text).strip("[] ,")):
        span = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", word)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise BadInput(f"--seeds takes numbers and rising ranges, like 7,12 or 100-105, not '{plain(word, 40)}'.")
        seeds.update(range(int(span[1]), int(span[2] or span[1]) + 1)[: _MOST_SEEDS + 1])
    if len(seeds) > _MOST_SEEDS:
        raise BadInput(f"--seeds takes at most {_MOST_SEEDS:,} seeds.")
    return sorted(seeds)


def _is_open(key: str) -> bool:
    return key.startswith("model.") or key in _OPEN
