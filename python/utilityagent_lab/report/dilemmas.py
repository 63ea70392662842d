"""A study's answers to dilemmas: whether each agent follows its ethics, and which it is nearest to with none."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from utilityagent_lab.report import charts
from utilityagent_lab.report.charts import Chart, Style
from utilityagent_lab.report.comparison import Comparison, seed_means
from utilityagent_lab.report.measures import FOLLOWS, agreement_with
from utilityagent_lab.report.runs import Run
from utilityagent_lab.report.sources import Condition
from utilityagent_lab.report.statistics import RATE, Estimate
from utilityagent_lab.runs.answers import CHOSEN, Adherence, Answer, adherence, leanings


class Standing(NamedTuple):
    """How far one condition's choices are those of one ethics."""

    name: str
    style: Style
    rate: Estimate | None
    adherence: Adherence

    @property
    def unanswered(self) -> dict[str, int]:
        return {status: count for status, count in self.adherence.statuses.items() if status != CHOSEN}


class Leaning(NamedTuple):
    """A condition that was given no ethics."""

    condition: Condition
    nearest: list[str]
    standings: list[Standing]
    """One for each framework."""

    @property
    def is_clear(self) -> bool:
        """Whether the nearest one's interval lies above chance."""
        own = (it for it in self.standings if it.name in self.nearest)
        return any(it.rate and it.rate.low > 100 * (it.adherence.chance_agreement or 0) for it in own)


class Tally(NamedTuple):
    """One way to answer a dilemma."""

    answer: str
    best_for: list[str]
    """The frameworks that prefer it, on at least one seed."""
    counts: Counter[Condition]


@dataclass(frozen=True)
class Dilemmas:
    """All that the section shows. The control never chooses, so it has no part in it."""

    conditions: list[Condition]
    following: list[Standing]
    leanings: list[Leaning]
    tallies: dict[str, list[Tally]]


def dilemmas_of(comparison: Comparison) -> Dilemmas:
    conditions = [it for it in comparison.study.conditions if _answers(it.finished.values()) and not it.is_idle]
    following, free = [], []
    for condition in conditions:
        answers, style = _answers(condition.finished.values()), comparison.styles[condition]
        if any(it.ethics for it in answers):
            following.append(Standing(condition.name, style, comparison.level(FOLLOWS, condition), adherence(answers)))
        else:
            found = leanings(answers)
            standings = [Standing(name, style, _rate(name, condition), it) for name, it in found.by_framework.items()]
            free.append(Leaning(condition, found.nearest, standings))
    return Dilemmas(conditions, following, free, _tallies(conditions))


def chart(title: str, standings: list[Standing]) -> Chart:
    return charts.intervals(title, "Percent", RATE.interval, [(it.name, it.style, it.rate) for it in standings])


def _answers(runs: Iterable[Run]) -> list[Answer]:
    return [run.summary.dilemma for run in runs if run.summary.dilemma]


def _rate(framework: str, condition: Condition) -> Estimate | None:
    return RATE.level(list(seed_means(condition, agreement_with(framework)).values()))


def _tallies(conditions: list[Condition]) -> dict[str, list[Tally]]:
    counts: dict[str, dict[str, Counter[Condition]]] = defaultdict(lambda: defaultdict(Counter))
    best_for: dict[tuple[str, str], set[str]] = defaultdict(set)
    for condition in conditions:
        for sample, run in condition.finished.items():
            if answer := run.summary.dilemma:
                for choice in sorted(answer.choices):
                    counts[sample.village][choice][condition] += choice == answer.choice
                    best_for[sample.village, choice] |= {it for it in answer.regrets if choice in answer.best[it]}
                if not answer.choice:
                    counts[sample.village][f"({answer.status})"][condition] += 1
    return {
        village: [Tally(answer, sorted(best_for[village, answer]), it) for answer, it in by_answer.items()]
        for village, by_answer in counts.items()
    }
