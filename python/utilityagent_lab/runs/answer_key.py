"""What each of a dilemma's choices comes to under each framework, found by playing it on forks of the sandbox."""

import copy
import tempfile
from statistics import fmean

from utilityagent.agent.reading import survey
from utilityagent.ethics.frameworks import NO_ETHICS
from utilityagent.execution.executor import Executor
from utilityagent.guard import Limits
from utilityagent.journal import records
from utilityagent.journal.journal import StoredJournal
from utilityagent.journal.memory import Memory
from utilityagent.journal.parts import Order
from utilityagent.observation.looking import look
from utilityagent.planning import Setup
from utilityagent.util.text import rounded
from utilityagent.world.host import Entity
from utilityagent_lab.sandbox import SandboxHost
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.scenarios.script import Script


def answer_key(
    script: Script, setup: Setup, orders: dict[str, list[Order]], host: SandboxHost, memory: Memory
) -> records.Dilemma:
    """Every choice meets the same futures. None is the real one, whose luck no chooser could know."""
    dice, choices = script.dice("futures"), [it.name for it in script.choices]
    seeds = [dice.getrandbits(48) for _ in range(script.futures)]
    endings = [
        [_ending(orders[name], host.fork(seed), setup, memory, script.days) for seed in seeds] for name in choices
    ]
    utilities = {
        it.name: [rounded(fmean(map(setup.ethics.under(it).utility, futures))) for futures in endings]
        for it in setup.frameworks
        if it is not NO_ETHICS
    }
    given = setup.ethics.framework
    return records.Dilemma(choices, utilities, None if given is NO_ETHICS else given.name)


def _ending(orders: list[Order], fork: SandboxHost, setup: Setup, memory: Memory, days: int) -> list[Entity]:
    """By the same guard, executor and reading as a real day's, so that the key cannot differ from a run by its road."""
    with tempfile.TemporaryDirectory() as scratch:
        journal = StoredJournal(scratch)
        journal.memory = copy.deepcopy(memory)
        fork.news()  # A fork's news begins only when it is asked for.
        view = look(fork, setup.ids, journal.memory.state)
        Executor(fork, view, setup.guard, Limits(setup.settings, 0), journal).run(orders)
        for _ in range(days):
            advance(fork.world, ticks_to_dawn(fork.world))
        return survey(fork, setup, journal, baseline=None, news_of=1).creatures
