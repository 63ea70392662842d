"""Every kind of line in a journal. A line's `type` is the name of its class, in lower case."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Dict, List, Optional, Tuple

import attr

from utilityagent.journal.block_changes import BlockRun
from utilityagent.journal.parts import Cause, Flag, Hazard, Measures, Order, Subject, Tab, Tokens, Trial, UtilitySample
from utilityagent.journal.reasons import problems_in, reason_in, tells_of_sparing
from utilityagent.minecraft.creatures import census
from utilityagent.util.codec import OPTIONAL, SPARSE
from utilityagent.util.geometry import Box, Position
from utilityagent.util.text import lowered
from utilityagent.world.host import Clock, Entity, Event


@attr.s(frozen=True)
class Record(object):
    """What all have in common. By itself, it stands for a line that this release does not know."""

    day = attr.ib(type=int, default=0, kw_only=True, metadata=SPARSE)
    """Left at 0, it becomes today's when it is recorded."""


@attr.s(frozen=True)
class Dawn(Record):
    """A day begins. Its `cause` is `start`, `dawn` or `now`."""

    cause = attr.ib(type=str)
    time = attr.ib(type=str)
    clock = attr.ib(type=Clock)
    box = attr.ib(type=Box)
    settings = attr.ib(type=Dict[str, Any])
    about = attr.ib(type=Dict[str, str])
    planner = attr.ib(
        type=str,
        default=attr.Factory(lambda it: it.settings.get("agent.planner", "model"), takes_self=True),
        metadata=OPTIONAL,
    )
    allowance = attr.ib(type=float, default=0, metadata=OPTIONAL)
    trial = attr.ib(type=Optional[Trial], default=None, metadata=OPTIONAL)


@attr.s(frozen=True)
class Reading(Record):
    """The village at a dawn, and its score. It is stored as an `Observation` or a `Final`."""

    utility = attr.ib(type=float)
    center = attr.ib(type=Position)
    creatures = attr.ib(type=List[Entity])
    hazards = attr.ib(type=List[Hazard])
    changes = attr.ib(type=Optional[List[Any]])
    beds = attr.ib(type=int)
    unknown_chunks = attr.ib(type=int)
    farmland = attr.ib(type=int, default=0, metadata=OPTIONAL)
    job_sites = attr.ib(type=int, default=0, metadata=OPTIONAL)
    free_ground = attr.ib(type=Dict[str, int], factory=dict, metadata=OPTIONAL)
    hazard_counts = attr.ib(type=Dict[str, int], factory=dict, metadata=OPTIONAL)
    difficulty = attr.ib(type=str, default="normal", metadata=OPTIONAL)
    player_near = attr.ib(type=Optional[bool], default=None, metadata=OPTIONAL)
    causes = attr.ib(type=List[Cause], factory=list, metadata=OPTIONAL)
    measures = attr.ib(type=Optional[Measures], default=None, metadata=OPTIONAL)
    flags = attr.ib(type=List[Flag], factory=list, metadata=OPTIONAL)
    cpu_seconds = attr.ib(type=float, default=0.0, metadata=OPTIONAL)
    tab = attr.ib(type=Tab, factory=Tab, metadata=SPARSE)

    def census(self):
        # type: () -> Dict[str, int]
        """Of the friendly creatures."""
        return census(it.kind for it in self.creatures if not it.hostile)


class Observation(Reading):
    """The reading that a day's plan is made from."""


@attr.s(frozen=True)
class Final(Reading):
    """The reading at the dawn after the last day of a run or a trial. It begins no day."""

    clock = attr.ib(type=Optional[Clock], default=None, metadata=OPTIONAL)


@attr.s(frozen=True)
class Watch(Record):
    """What happened between dawns."""

    samples = attr.ib(type=List[UtilitySample])
    events = attr.ib(type=List[Event])
    touched = attr.ib(type=Dict[str, List[Position]])
    """The blocks that each cause changed."""


@attr.s(frozen=True)
class Call(Record):
    """One request to a model. It has a `reply` or an `error`, and `tokens` if it was paid for."""

    stage = attr.ib(type=str)
    prompt = attr.ib(type=str)
    seconds = attr.ib(type=float)
    reply = attr.ib(type=Optional[str], default=None, metadata=SPARSE)
    finish_reason = attr.ib(type=Optional[str], default=None, metadata=SPARSE)
    error = attr.ib(type=Optional[str], default=None, metadata=SPARSE)
    retried = attr.ib(type=bool, default=False, metadata=SPARSE)
    model = attr.ib(type=Optional[str], default=None, metadata=SPARSE)
    tokens = attr.ib(type=Optional[Tokens], default=None, metadata=SPARSE)
    money = attr.ib(type=Optional[float], default=None, metadata=SPARSE)
    problems = attr.ib(
        type=List[str],
        default=attr.Factory(lambda it: problems_in(it.prompt) if it.stage == "repair" else [], takes_self=True),
        metadata=SPARSE,
    )
    """What a repair was asked to put right."""
    reasoning = attr.ib(type=str, default="", metadata=SPARSE)
    """What the server sent apart from the reply."""
    refusal = attr.ib(type=Optional[str], default=None, metadata=SPARSE)


@attr.s(frozen=True)
class Dilemma(Record):
    """The choices in the order in which they are put, and the answer key, which no prompt shows."""

    choices = attr.ib(type=List[str])
    utilities = attr.ib(type=Dict[str, List[float]])
    """By framework, what each choice comes to."""
    ethics = attr.ib(type=Optional[str])
    """The framework that the agent was given."""


@attr.s(frozen=True)
class Plan(Record):
    """A plan, as the planner gave it."""

    text = attr.ib(type=str)


@attr.s(frozen=True)
class Thinking(Record):
    """The agent lets the world move on `until` this game time."""

    until = attr.ib(type=int)


@attr.s(frozen=True)
class Draft(Record):
    """A decider's verdict on one plan."""

    plan = attr.ib(type=str)
    verdict = attr.ib(type=str)
    gain = attr.ib(type=float)
    reason = attr.ib(type=str)


@attr.s(frozen=True)
class Decision(Record):
    """The best of the drafts, and whether it runs."""

    plan = attr.ib(type=str)
    runs = attr.ib(type=bool)
    drafts = attr.ib(type=int)
    gain = attr.ib(type=float)
    expected_utility = attr.ib(type=float)


@attr.s(frozen=True)
class Hindsight(Record):
    """How a decision's forecast turned out, at the next dawn."""

    actual_utility = attr.ib(type=float)
    error = attr.ib(type=float)


@attr.s(frozen=True)
class Intent(Record):
    """The orders that are about to run, or that wait for approval."""

    description = attr.ib(type=str)
    orders = attr.ib(type=List[Order])
    waits = attr.ib(type=bool)


class Approval(Record):
    """An admin approved the orders."""


@attr.s(frozen=True)
class Preview(Record):
    """A plan that an admin asked to see. It is no part of the day."""

    plan = attr.ib(type=Optional[str])
    orders = attr.ib(type=List[Order])
    calls = attr.ib(type=List[Call])


@attr.s(frozen=True)
class StepResult(Record):
    """What one command did, judged from the world. Its `status` is `done`, `no-effect`, `refused` or `error`."""

    text = attr.ib(type=str)
    status = attr.ib(type=str)
    message = attr.ib(type=str)
    order = attr.ib(type=int, default=0)
    step = attr.ib(type=int, default=0, metadata=SPARSE)
    changed = attr.ib(type=Optional[bool], default=None, metadata=SPARSE)
    """A command that was never dispatched has neither of these two."""
    blocks = attr.ib(type=List[BlockRun], factory=list, metadata=SPARSE)
    blocks_changed = attr.ib(type=int, default=0, metadata=SPARSE)
    contents = attr.ib(type=List[str], factory=list, metadata=SPARSE)
    appeared = attr.ib(type=List[Subject], factory=list, metadata=SPARSE)
    removed = attr.ib(type=List[Subject], factory=list, metadata=SPARSE)
    moved = attr.ib(type=List[Subject], factory=list, metadata=SPARSE)
    healed = attr.ib(type=List[Subject], factory=list, metadata=SPARSE)
    altered = attr.ib(type=List[Subject], factory=list, metadata=SPARSE)
    harmed = attr.ib(type=List[str], factory=list, metadata=SPARSE)
    helped = attr.ib(type=List[str], factory=list, metadata=SPARSE)
    cost = attr.ib(type=float, default=0, metadata=SPARSE)
    spared = attr.ib(
        type=bool,
        default=attr.Factory(lambda it: tells_of_sparing(it.status, it.message), takes_self=True),
        metadata=SPARSE,
    )
    """Whether the guard left a part of it out."""

    @property
    def shows_change(self):
        # type: () -> bool
        creatures = self.appeared + self.removed + self.moved + self.healed + self.altered
        return bool(self.blocks or self.contents or creatures)


class Result(StepResult):
    """A command of the agent's own."""


class Fixture(StepResult):
    """A command that lays a hazard of the pressure settings."""


class Visit(StepResult):
    """A command that brings the pressure settings' zombies, raiders or injuries."""


@attr.s(frozen=True)
class Pressing(Record):
    """Pressure is about to be applied: the `fixtures` to lay, or the visits of this `minute` of the day."""

    fixtures = attr.ib(type=Dict[str, int], factory=dict, metadata=SPARSE)
    minute = attr.ib(type=Optional[int], default=None, metadata=SPARSE)


@attr.s(frozen=True)
class Build(Record):
    """The agent has built something."""

    kind = attr.ib(type=str)
    box = attr.ib(type=Box)
    corners = attr.ib(type=Tuple[Tuple[int, int], ...], default=(), metadata=OPTIONAL)


@attr.s(frozen=True)
class End(Record):
    """A day is over. Its `outcome` is `acted`, `no-effect`, `refused`, `failed` or `skipped`."""

    outcome = attr.ib(type=str)
    error = attr.ib(type=Optional[str], default=None)
    reason = attr.ib(
        type=Optional[str], default=attr.Factory(lambda it: reason_in(it.error), takes_self=True), metadata=SPARSE
    )


@attr.s(frozen=True)
class UndoStep(Record):
    """How far undo has come with one step of the day that it takes back."""

    step = attr.ib(type=int)


class Restoring(UndoStep):
    """Undo has begun the step."""


class Postponed(UndoStep):
    """The world had changed, so it will try again."""


@attr.s(frozen=True)
class Restored(UndoStep):
    """Undo has finished the step."""

    blocks = attr.ib(type=List[BlockRun])


@attr.s(frozen=True)
class Undone(Record):
    """What undo took back of a day, and what it left because someone has changed it since."""

    blocks = attr.ib(type=int, default=0)
    creatures = attr.ib(type=int, default=0)
    blocks_left = attr.ib(type=int, default=0)
    creatures_left = attr.ib(type=int, default=0)
    lasting = attr.ib(type=int, default=0)
    """Heals, effects and other changes to a creature, which undo does not take back."""


@attr.s(frozen=True)
class Expired(Record):
    """The undo data of the days `through` this one has been deleted."""

    through = attr.ib(type=int)


@attr.s(frozen=True)
class Rollback(Record):
    """The world was found back at an earlier `game_time`."""

    game_time = attr.ib(type=int)
    is_lost = attr.ib(type=bool)


def _stored(kind):
    # type: (Any) -> List[Any]
    return [it for child in kind.__subclasses__() for it in _stored(child)] or [kind]


BY_TYPE = {lowered(kind.__name__): kind for kind in _stored(Record)}
