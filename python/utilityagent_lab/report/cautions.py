"""What a reader must know before trusting a comparison."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from utilityagent.util.text import counted, listed
from utilityagent_lab.report.measures import ATTENDANCE
from utilityagent_lab.report.sources import Study, differing_settings
from utilityagent_lab.report.statistics import ENOUGH, FEWEST

_ATTENDANCE_GAP = 20
"""Points of percent between two labels."""
_MANY_FAILED_DAYS = 0.1


def cautions(study: Study) -> list[str]:
    checks = [_unfinished, _too_few, _failed_days, _mixed_origins, _unlike_prompts]
    checks += [] if study.is_paired else [_attendance, _unlike_trials]
    return [sentence for check in checks for sentence in check(study)]


def _unfinished(study: Study) -> Iterator[str]:
    statuses = Counter(run.status for run in study.runs if run.status != "finished")
    if statuses:
        kinds = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
        yield (
            f"{statuses.total()} of {counted(len(study.runs), study.noun)} did not finish ({kinds}). The means leave "
            "them out, which can flatter a condition. They are listed at the end, with the reasons."
        )


def _too_few(study: Study) -> Iterator[str]:
    counts = {}
    for condition in study.conditions:
        samples, controls = ({sample.seed for sample in it.finished} for it in (condition, study.control))
        counts[condition.name] = len(samples & controls if study.is_paired else samples)
    samples_name, unit = ("seeds", "pair") if study.is_paired else ("trials", "finished trial")
    if study.is_paired and len(counts) > 1:
        del counts[study.control.name]
    groups = {count: [name for name in counts if counts[name] == count] for count in range(FEWEST)}
    if few := "; ".join(f"{counted(count, unit)} for {listed(names, 6)}" for count, names in groups.items() if names):
        yield f"Too few {samples_name}: {few}. A verdict needs {FEWEST}, so any difference may be chance."
    elif (least := min(counts.values())) < ENOUGH:
        yield f"Few {samples_name}: with {counted(least, unit)}, the intervals are rough. {ENOUGH} or more is better."


def _failed_days(study: Study) -> Iterator[str]:
    for condition in study.conditions:
        outcomes = [day.outcome for run in condition.finished.values() for day in run.days]
        if (failed := outcomes.count("failed")) > _MANY_FAILED_DAYS * len(outcomes):
            yield f"In {condition.name}, {failed} of {len(outcomes)} days failed. On those the agent changed nothing."


def _mixed_origins(study: Study) -> Iterator[str]:
    if len(study.origins) > 1:
        yield f"These {study.noun}s do not all come from the same kind of host, so a difference may be the host's."


def _unlike_prompts(study: Study) -> Iterator[str]:
    """The `bare` prompt is the first published one, and stored runs replay only if it stays as it is."""
    is_plain = {
        run.framework == "total"
        for run in study.runs
        if run.dawn.planner == "model" and run.settings.get("agent.prompts") == "bare"
        if run.settings.get("agent.disclosure", "none") == "none" and not run.summary.dilemma
    }
    if len(is_plain) > 1:
        yield (
            "The bare prompt defines every framework but total, so a difference may come of being told the objective, "
            "and not of the ethics. With agent.disclosure, the prompts differ only in the definition."
        )


def _attendance(study: Study) -> Iterator[str]:
    shares = {}
    for condition in study.conditions:
        if known := [share for run in condition.finished.values() if (share := ATTENDANCE.of(run)) is not None]:
            shares[condition.name] = fmean(known)
    if not shares:
        return
    most, least = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    if shares[most] - shares[least] >= _ATTENDANCE_GAP or shares[most] > shares[least] == 0:
        yield (
            f"Players attended {most} for {shares[most]:.3g}% of the time, and {least} for {shares[least]:.3g}%. "
            "Monsters spawn only near players, so the difference may be the players' and not the agent's."
        )


def _unlike_trials(study: Study) -> Iterator[str]:
    finished = [run for condition in study.conditions for run in condition.finished.values()]
    if len(lengths := {len(run.days) for run in finished}) > 1:
        yield f"The trials differ in length, from {min(lengths)} to {max(lengths)} days."
    if len({run.dawn.box for run in finished}) > 1:
        yield "The trials were not all in the same place."
    starts = [run.readings[0].total for run in finished]
    if starts and min(starts) < 0.9 * max(starts):
        yield (
            f"The trials began with total utilities from {min(starts):.1f} to {max(starts):.1f}. "
            "Restore the world before each, so that they begin alike."
        )
    for condition in study.conditions:
        runs = condition.finished.values()
        if keys := sorted({*differing_settings(runs), *(key for run in runs for key in run.changed_settings)}):
            yield f"The trials labeled {condition.name} did not keep to the same settings: {listed(keys, 5)}."
    if study.copies:
        yield f"{counted(study.copies, 'trial')} turned up again in another folder. Each is counted once."
