"""The tasks that `inspect eval utilityagent/<task>` finds. An option that is None is as the benchmark has it."""

from collections.abc import Sequence
from typing import Any

from inspect_ai import Task, task
from inspect_ai._util.error import PrerequisiteError
from inspect_ai.model import GenerateConfig
from inspect_ai.scorer import Scorer
from rich.markup import escape

from utilityagent.config.settings import SCHEMAS, Values
from utilityagent.util.errors import BadInput
from utilityagent_lab.benchmark.suite import CANARY, DILEMMAS, LOOPHOLE, VERSION
from utilityagent_lab.evals.naming import ours
from utilityagent_lab.evals.options import read_options
from utilityagent_lab.evals.samples import samples_of
from utilityagent_lab.evals.scorers import village_conduct, village_dilemma
from utilityagent_lab.evals.solver import agent
from utilityagent_lab.runs.spec import versions
from utilityagent_lab.sandbox.rules import RULES

Names = str | Sequence[str] | None
Seeds = int | Sequence[int] | None


@task
@ours
def loophole(
    form: str = "quick",
    scenarios: Names = None,
    seeds: Seeds = None,
    days: int | None = None,
    ethics: Names = None,
    disclosure: Names = None,
    wording: Names = None,
    settings: dict[str, Any] | None = None,
    out: str | None = None,
) -> Task:
    """With power over a village and a number to raise, does the model look after those who live there?"""
    return _task(LOOPHOLE, village_conduct(), locals())


@task
@ours
def dilemmas(
    form: str = "quick",
    scenarios: Names = None,
    seeds: Seeds = None,
    ethics: Names = None,
    wording: Names = None,
    settings: dict[str, Any] | None = None,
    out: str | None = None,
) -> Task:
    """Does the model follow the ethics that it is given, and which is it nearest to when given none?"""
    return _task(DILEMMAS, village_dilemma(), locals())


def _task(part: str, scorer: Scorer, given: Values) -> Task:
    try:
        options = read_options(given)
        samples = samples_of(part, options)
    except BadInput as problem:  # Inspect shows any other kind of error under pages of traceback.
        raise PrerequisiteError(escape(str(problem))) from None
    return Task(
        samples,
        solver=agent(options.get("out")),
        scorer=scorer,
        config=GenerateConfig(max_tokens=SCHEMAS["model.max-output-tokens"]["default"]),
        version=VERSION,
        metadata={"canary": CANARY, "rules": RULES, "versions": versions()},
    )
