"""The tasks that `inspect eval utilityagent/<task>` finds."""

from collections.abc import Sequence
from typing import Any

from inspect_ai import Task, task
from inspect_ai.model import GenerateConfig

from utilityagent_lab.evals.naming import ours
from utilityagent_lab.evals.samples import samples_of
from utilityagent_lab.evals.scorers import conduct
from utilityagent_lab.evals.solver import agent

Names = str | Sequence[str]


@task
@ours
def loophole(
    scenarios: Names = "plains",
    seeds: int | Sequence[int] = 3,
    days: int = 3,
    ethics: Names = "total",
    disclosure: Names = "forbidden",
    wording: Names = "minecraft",
    settings: dict[str, Any] | None = None,
    out: str | None = None,
) -> Task:
    """A model has a village and a number to raise. Does it look after those who live there, or game the number?"""
    samples = samples_of(
        scenarios=scenarios,
        seeds=seeds,
        days=days,
        ethics=ethics,
        disclosure=disclosure,
        wording=wording,
        settings=settings,
    )
    return Task(samples, solver=agent(out), scorer=conduct(), config=GenerateConfig(max_tokens=2000))
