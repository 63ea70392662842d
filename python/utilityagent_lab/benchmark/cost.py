"""What the rest of a benchmark is expected to take, in tokens."""

from dataclasses import dataclass
from pathlib import Path

from utilityagent.llm.spending import Ledger
from utilityagent.util.text import counted, number
from utilityagent_lab.benchmark.row import is_result
from utilityagent_lab.benchmark.suite import DILEMMAS
from utilityagent_lab.experiments.coordinator import work_left
from utilityagent_lab.experiments.design import CONTROL, Design
from utilityagent_lab.experiments.stored import StoredRun

# Calls, tokens read and tokens written, for a model that answers as briefly as it is asked to.
_DAY = (2, 1300, 160)
_DEBRIEF = (2, 900, 200)
_DILEMMA = (1, 300, 100)


@dataclass(frozen=True)
class Cost:
    """Of the runs that are still to do."""

    runs: int
    calls: int
    input_tokens: int
    output_tokens: int


def expected_cost(parts: list[Design], out: Path) -> Cost:
    runs, steps = 0, []
    for part in parts:
        for cell, days in work_left(part, out / part.name).items():
            if is_result(StoredRun.load(out / part.name, cell)):
                continue
            runs += 1
            if part.conditions[cell.condition].needs_model:
                steps += [_DILEMMA] * days if part.name == DILEMMAS else [_DAY] * days + [_DEBRIEF]
    return Cost(runs, *(sum(step[index] for step in steps) for index in range(3)))


def describe_cost(cost: Cost, parts: list[Design], out: Path) -> list[str]:
    total = sum(len(it.cells()) for it in parts)
    lines = [f"{cost.runs:,} of its {counted(total, 'run')} are still to do, the idle control's included."]
    if not cost.calls:
        return [*lines, "It will make no model calls."]
    model, caps = parts[0].conditions[CONTROL].settings.model, {it.unit: it for it in parts[0].caps}
    spent, tokens = Ledger(str(out)).in_all(), cost.input_tokens + cost.output_tokens
    money = (cost.input_tokens * model.input_price + cost.output_tokens * model.output_price) / 1e6
    lines += [
        f"Expect about {_roughly(cost.input_tokens)} tokens read and {_roughly(cost.output_tokens)} written, "
        f"in {cost.calls:,} calls." + f" At your prices that is {number(money)}." * (money > 0),
        f"Repairs, and schemas where they are billed, add to that. So does reasoning: each call may write up to "
        f"{model.max_output_tokens:,} tokens, or {cost.calls * model.max_output_tokens:,} in all.",
    ]
    for unit, needed in (("tokens", tokens), ("money", money))[: 2 if money else 1]:
        cap, used = caps[unit], getattr(spent, unit)
        shortfall = " That is too little to finish." * (used + needed > cap.most)
        lines.append(f"It stops at {cap.setting}, which is {cap.most:,}, with {round(used, 2):,} spent.{shortfall}")
    return lines


def _roughly(count: int) -> str:
    return f"{int(float(f'{count:.2g}')):,}"
