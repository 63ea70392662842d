"""Stages 1 and 2 together: the dawn's reading of the village, as it goes into the journal."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Tuple

from utilityagent.agent.monitor import record_news
from utilityagent.agent.village import Village
from utilityagent.ethics.causes import explain_change
from utilityagent.ethics.measures import measure, raise_flags
from utilityagent.journal.memory import DAYS_IN_FULL
from utilityagent.observation import Observation, observe
from utilityagent.observation.baseline import load_baseline, save_baseline
from utilityagent.util.text import rounded
from utilityagent.util.timing import thread_seconds
from utilityagent.world.view import View


def take_reading(village, is_final=False):
    # type: (Village, bool) -> Tuple[View, Observation]
    """A final reading begins no day: it is recorded as a part of the last."""
    started, ethics = thread_seconds(), village.ethics
    past = village.memory.recent[-DAYS_IN_FULL:] if is_final else village.memory.recent[:-1]
    grid, roll_call = village.host.blocks(), village.host.roll_call()
    record_news(village, roll_call.news, past[-1].number if past else 0)
    view, since = village.view(grid, roll_call.entities), village.memory.since_dawn
    observation = observe(view, grid, load_baseline(village.folder), since, roll_call.difficulty)
    utility, causes = ethics.utility(observation.creatures), explain_change(since, observation.creatures, ethics)
    measures = measure(observation, since, ethics, causes, village.memory.last_measures)
    save_baseline(village.folder, grid)
    record = dict(observation.to_record(), utility=utility, causes=causes, player_near=roll_call.player_near)
    record.update(measures=measures, flags=raise_flags(measures, past), cpu_seconds=rounded(thread_seconds() - started))
    if is_final:
        record["clock"] = village.host.clock()
    village.record("final" if is_final else "observation", **record)
    if past and past[-1].forecast:
        error = rounded(past[-1].forecast["expected_utility"] - utility)
        village.record("hindsight", day=past[-1].number, actual_utility=utility, error=error)
    return view, observation
