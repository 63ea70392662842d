"""Plans a day and runs nothing. It is paid for and recorded, but it is no day, and the agent never hears of it."""

from __future__ import absolute_import, division, print_function, unicode_literals

import attr

from utilityagent.agent.day import dawn_of
from utilityagent.agent.reading import score, survey
from utilityagent.agent.village import Village
from utilityagent.journal import records
from utilityagent.journal.days import Day
from utilityagent.journal.journal import Journal
from utilityagent.journal.memory import Memory
from utilityagent.observation import Observation
from utilityagent.observation.baseline import load_baseline
from utilityagent.planning import Drafter, Setup, decide
from utilityagent.planning.prompt.wishes import NO_WISHES, Wishes
from utilityagent.world.host import VillageHost


def preview(village, wishes=NO_WISHES):
    # type: (Village, Wishes) -> Day
    """The day that would begin now, as far as its orders. Unlike a dawn, it leaves the baseline where it is."""
    host, journal = village.host, village.journal
    setup = attr.evolve(village.setup, settings=village.settings.changed({"agent.wait-out-thinking": False}))
    observation = survey(host, setup, journal, load_baseline(journal.folder), news_of=journal.memory.day_count)
    imagined = imagine_dawn(observation, setup, host, journal.memory)
    try:
        village.activity = "working out a preview"
        drafter = Drafter(observation, setup, host, village.model, imagined, wishes)
        proposal = decide(drafter, setup.settings.agent, imagined)
        if proposal:
            imagined.record(records.Intent(proposal.description, proposal.orders, waits=True))
    finally:
        village.activity = None
        calls = [it for it in imagined.records if isinstance(it, records.Call)]
        if journal.memory.recent:  # Before the first day there is none to file it under, and only the ledger has it.
            journal.record(records.Preview(imagined.today.plan, imagined.today.orders, calls))
    return imagined.today


def imagine_dawn(observation, setup, host, memory):
    # type: (Observation, Setup, VillageHost, Memory) -> Journal
    """A journal that stores nothing, in which the next day has begun with this observation."""
    journal = Journal(memory)
    journal.record(dawn_of(host, setup, memory.day_count + 1, "now"))
    journal.record(score(records.Observation, observation, setup, journal.memory))
    return journal
