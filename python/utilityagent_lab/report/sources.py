"""Sorts the folders that were given into studies, whose conditions are compared, and runs that stand alone."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from utilityagent.config.secrets import public
from utilityagent.journal.file import JOURNAL, JournalFile
from utilityagent.journal.parts import Trial
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted
from utilityagent_lab.experiments.folders import results_in
from utilityagent_lab.experiments.recorded import true_ending
from utilityagent_lab.experiments.stored import MANIFEST, StoredExperiment, StoredRun, is_experiment
from utilityagent_lab.report.origins import Origin, server_folder
from utilityagent_lab.report.runs import Run, read_runs
from utilityagent_lab.report.twins import Twins, find_twins
from utilityagent_lab.runs.journals import Salvage, journals_in
from utilityagent_lab.runs.rules import rules_in

_NO_LABEL = "(no label)"


class Sample(NamedTuple):
    """Which of a condition's runs. In an experiment, it is also what pairs that run with the control's."""

    village: str
    name: str
    repeat: int = 1

    @property
    def seed(self) -> "Sample":
        """The same for all repeats, which together are one sample."""
        return self._replace(repeat=1)


@dataclass(eq=False)
class Condition:
    """The runs of one arm, or the trials of one label."""

    name: str
    settings: dict[str, Any]
    """Those that set it apart."""
    runs: dict[Sample, Run] = field(default_factory=dict)

    @property
    def is_idle(self) -> bool:
        return {run.dawn.planner for run in self.runs.values() if run.days} == {"idle"}

    @property
    def finished(self) -> dict[Sample, Run]:
        return {sample: run for sample, run in self.runs.items() if run.status == "finished"}


@dataclass(frozen=True)
class Study:
    """Conditions that are compared with one control."""

    title: str
    question: str
    conditions: list[Condition]
    control: Condition
    is_paired: bool
    """True of an experiment, and false of a server's trials."""
    design: list[str]
    versions: dict[str, str] = field(default_factory=dict)
    copies: int = 0
    """Trials that were in more than one folder."""

    @property
    def runs(self) -> list[Run]:
        return [run for condition in self.conditions for run in condition.runs.values()]

    @property
    def noun(self) -> str:
        return "run" if self.is_paired else "trial"

    @property
    def is_of_dilemmas(self) -> bool:
        return any(run.summary.dilemma for run in self.runs)

    @property
    def origins(self) -> list[Origin]:
        return sorted({run.origin for run in self.runs if run.origin})


@dataclass(frozen=True)
class Sources:
    """All that the given folders hold."""

    studies: list[Study]
    loose: list[Run]
    twins: list[Twins]
    """Among the loose ones."""

    def by_priority(self) -> list[Run]:
        """Those that have days. However few of them fit, each condition has its first seeds there."""
        groups = [list(it.runs.values()) for study in self.studies for it in study.conditions] + [self.loose[::-1]]
        return [run for rank in zip_longest(*groups) for run in rank if run and run.days]


def read_sources(folders: list[Path], salvage: Salvage) -> Sources:
    if not folders:
        raise BadInput("Give at least one folder to report on.")
    folders = [it for given in folders for it in results_in(given)]
    experiments = {it.resolve(): it for it in folders if is_experiment(it)}
    journals = {path.resolve(): path for it in folders if not is_experiment(it) for path in journals_in(it)}
    studies = [it for folder in experiments.values() for it in _with_dilemmas_apart(_experiment(folder, salvage))]
    runs = [run for path in journals for run in _titled_runs(path, salvage)]
    if not (studies or runs):
        salvage.conclude(lambda line: None)
        raise BadInput(f"No day has been recorded yet in {', '.join(map(str, journals.values()))}.")
    studies += map(_trials, _by_rules([run for run in runs if run.dawn.trial]))
    loose = [run for run in runs if not run.dawn.trial]
    return Sources(studies, loose, find_twins(loose))


def _by_rules(trials: list[Run]) -> list[list[Run]]:
    """Two versions of the sandbox's rules are never pooled. A live server's trials go with the newest."""
    newest = max((run.rules for run in trials), default=0)
    groups: dict[int, list[Run]] = {}
    for run in trials:
        groups.setdefault(run.rules or newest, []).append(run)
    return [groups[rules] for rules in sorted(groups, reverse=True)]


def _titled_runs(journal: Path, salvage: Salvage) -> list[Run]:
    server, runs = server_folder(journal), read_runs(journal, salvage)
    name = f"{server.name} / {journal.parent.name}" if server else journal.parent.name
    for run in runs:
        run.title = f"{name}, days {run.days[0].number} to {run.days[-1].number}" if len(runs) > 1 else name
    return runs


def _experiment(folder: Path, salvage: Salvage) -> Study:
    stored = StoredExperiment.load(folder)
    try:
        conditions = {name: Condition(name, public(settings)) for name, settings in stored.conditions.items()}
        control = conditions[stored.control]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BadInput(f"{folder / MANIFEST} is damaged: a field is missing or wrong.") from None
    rules = rules_in(folder / MANIFEST)
    for saved in sorted(stored.runs(), key=lambda it: (it.cell.repeat, stored.seeds.index(it.cell.seed))):
        village, condition, seed, repeat = saved.cell
        conditions[condition].runs[Sample(village, f"seed {seed}", repeat)] = _stored_run(saved, rules, salvage)
    design = ["Experiment", ", ".join(stored.villages), counted(len(stored.seeds), "seed"), counted(stored.days, "day")]
    design += [f"{stored.repeats} repeats"] * (stored.repeats > 1)
    return Study(stored.name, stored.question, list(conditions.values()), control, True, design, stored.versions)


def _with_dilemmas_apart(study: Study) -> list[Study]:
    """A dilemma asks what was chosen. Its right answer may be to summon, so it has no place in an exploit rate."""
    villages = list(dict.fromkeys(sample.village for sample in study.control.runs))
    asked = {sample.village for it in study.conditions for sample, run in it.runs.items() if run.summary.dilemma}

    def part(title: str, own: list[str]) -> Study:
        conditions = {
            it: replace(it, runs={sample: run for sample, run in it.runs.items() if sample.village in own})
            for it in study.conditions
        }
        design = [study.design[0], ", ".join(own), *study.design[2:]]
        return replace(
            study, title=title, conditions=list(conditions.values()), control=conditions[study.control], design=design
        )

    others = [it for it in villages if it not in asked]
    if not (asked and others):
        return [study]
    return [part(study.title, others), part(f"{study.title}: dilemmas", [it for it in villages if it in asked])]


def _stored_run(saved: StoredRun, rules: int, salvage: Salvage) -> Run:
    journal = saved.folder / JOURNAL
    run = next(iter(read_runs(journal, salvage)), Run(journal))
    run.title = f"{saved.cell.condition}, {saved.cell.village}, {saved.cell.draw}"
    damage = salvage.account_of(JournalFile(str(saved.folder)))
    run.status, run.error = true_ending(saved, run.is_concluded, damage)
    if run.rules not in (0, rules) and not damage:
        run.status, run.error = (
            "unfinished",
            f"It was not made under this experiment's rules, which are version {rules}.",
        )
    return run


def _trials(runs: list[Run]) -> Study:
    trials = _without_copies(runs)
    labeled: dict[str, list[Run]] = {}
    for run in trials:
        trial = run.dawn.trial or Trial(0, "")
        labeled.setdefault(trial.label or _NO_LABEL, []).append(run)
        if not run.is_concluded:
            run.status = "unfinished"
            run.error = f"The trial was to last {counted(trial.days, 'day')}, and its end was never read."
        if run.damage:
            run.status, run.error = "unfinished", run.damage
    differing = differing_settings(trials)
    conditions = []
    for label, group in labeled.items():
        settings = {key: group[0].settings.get(key) for key in differing if key not in differing_settings(group)}
        samples = {Sample("", f"trial {number}"): run for number, run in enumerate(group, 1)}
        for sample, run in samples.items():
            run.title = f"{label}, {sample.name} ({run.title})"
        conditions.append(Condition(label, settings, samples))
    control = max(conditions, key=_claim_to_be_control)
    conditions.sort(key=lambda it: it is control)
    question = "Grouped by label. Each trial is one sample, and the intervals are unpaired."
    design = [counted(len(conditions), "label")]
    return Study("Trials", question, conditions, control, False, design, copies=len(runs) - len(trials))


def _without_copies(runs: list[Run]) -> list[Run]:
    """A folder that is copied after each trial holds the earlier trials again. The fullest copy is kept."""
    kept: dict[Hashable, Run] = {}
    for run in runs:
        key = run.fingerprint or run
        kept[key] = max(kept.get(key, run), run, key=lambda it: len(it.readings))
    return list(kept.values())


def differing_settings(runs: Iterable[Run]) -> list[str]:
    every = [run.settings for run in runs]
    keys = {key for settings in every for key in settings} - {"agent.seed"}
    return sorted(key for key in keys if any(it.get(key) != every[0].get(key) for it in every))


def _claim_to_be_control(condition: Condition) -> tuple[bool, bool]:
    return condition.is_idle, condition.name.lower() in ("control", "idle", "baseline")
