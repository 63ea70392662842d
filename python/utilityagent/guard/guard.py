"""The guard's two judgments, put together from its parts."""

from __future__ import absolute_import, division, print_function, unicode_literals

from collections import Counter
from typing import List

import attr

from utilityagent.config import Settings
from utilityagent.guard.binding import Ask, Binder
from utilityagent.guard.block_rules import BlockRules
from utilityagent.guard.confinement import Confined, confine, written_box
from utilityagent.guard.creature_rules import CreatureRules
from utilityagent.guard.policy import Policy
from utilityagent.guard.protection import why_spare_entity
from utilityagent.guard.step import Judgment, Step
from utilityagent.minecraft.blocks import other_half
from utilityagent.minecraft.commands import Command, Parsed, parse
from utilityagent.minecraft.commands.verbs import VERBS
from utilityagent.minecraft.ids import Ids
from utilityagent.util.errors import Refusal
from utilityagent.util.geometry import Box, Position
from utilityagent.world.host import Scope
from utilityagent.world.view import View

MOST_BLOCKS_FORKED = 250000


@attr.s(frozen=True)
class Vetted(object):
    """A command that may run, as far as its text can tell."""

    parsed = attr.ib()  # type: Parsed
    confined = attr.ib()  # type: Confined
    is_half = attr.ib(default=False)  # type: bool
    """Of a bed, a door or a tall plant."""

    @property
    def verdict(self):
        # type: () -> str
        return "mended" if self.parsed.mends or self.confined.mends else "confined" if self.confined.notes else "ok"

    @property
    def remarks(self):
        # type: () -> List[str]
        remarks = self.parsed.mends + self.confined.mends + self.confined.notes
        return sorted(set(remarks), key=remarks.index)

    @property
    def cautions(self):
        # type: () -> List[str]
        """What depends on the commands that come with it."""
        return ["this is one half, and the other is added unless another command places it"] * self.is_half

    def texts(self, namespace=""):
        # type: (str) -> List[str]
        """A form that is safe with no knowledge of the world."""
        return [command.text(namespace) for command in self.confined.commands] * self.parsed.copies


@attr.s(frozen=True)
class Ruling(object):
    """What may be dispatched of one command."""

    steps = attr.ib()  # type: List[Step]
    remarks = attr.ib(default="")  # type: str
    """What was left out and why, as sentences, or nothing."""
    has_spared = attr.ib(default=False)  # type: bool


class Guard(object):
    """Judges commands, and says why it refuses one."""

    def __init__(self, settings, ids):
        # type: (Settings, Ids) -> None
        self.policy = Policy(settings, ids)
        self.policy.check_refusals(list(VERBS) + ["execute"])
        self._ids = ids

    def vet(self, text, center, bounds):
        # type: (str, Position, Box) -> Vetted
        """Raises `Refusal`."""
        parsed = parse(text, self._ids)
        self.policy.check(parsed.command)
        block = parsed.command.get("block")
        is_half = bool(block and other_half(center, self._ids.state(block.id, block.properties)))
        return Vetted(parsed, confine(parsed.command, center, bounds, self._ids), is_half)

    def rule(self, command, view, ask):
        # type: (Command, View, Ask) -> Ruling
        """For a vetted command. Raises `Refusal` if it wants something and may have none of it."""
        binder = Binder(view, ask, lambda entity: bool(why_spare_entity(self.policy, view, entity)))
        return self.rule_plain(binder.bind(command), view)

    def rule_plain(self, commands, view):
        # type: (List[Command], View) -> Ruling
        steps = []  # type: List[Step]
        spared = Counter()  # type: Counter[str]
        refusals = []  # type: List[str]
        chosen = {entity.id: entity.position for entity in view.inhabitants()}
        volume = sum(written_box(command).volume for command in commands if command.verb in ("fill", "clone"))
        if len(commands) > 1 and volume > MOST_BLOCKS_FORKED:
            raise Refusal("Its repeats would cover %d blocks, and the limit is %d." % (volume, MOST_BLOCKS_FORKED))
        for command in commands:
            if command.get("targets") and command.get("targets").base not in chosen:
                continue
            try:
                for piece in confine(command, view.center, view.bounds, self._ids, chosen).commands:
                    more, reasons = self._judge(piece, view)
                    steps += more
                    noun = "entities" if piece.get("targets") else "blocks"
                    spared.update({"%s %s" % (noun, reason): count for reason, count in reasons.items()})
            except Refusal as refusal:
                refusals.append("%s" % refusal)
        remarks = ["Spared %s: %d." % pair for pair in sorted(spared.items())] + sorted(set(refusals))[:2]
        if remarks and not steps:
            raise Refusal(" ".join(remarks))
        return Ruling(steps, " ".join(remarks), bool(spared))

    def _judge(self, command, view):
        # type: (Command, View) -> Judgment
        if command.get("targets"):
            return CreatureRules(self.policy, view).touch(command)
        blocks = BlockRules(self.policy, view)
        rules = {
            "fill": blocks.fill,
            "setblock": blocks.fill,
            "clone": blocks.clone,
            "place": blocks.place,
            "item": blocks.item,
            "summon": CreatureRules(self.policy, view).summon,
        }
        return rules[command.verb](command) if command.verb in rules else ([Step(command, Scope())], {})
