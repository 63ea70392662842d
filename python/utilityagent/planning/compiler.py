"""A second call, with no memory of the first, turns the plan into orders. What fails goes back for repair."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Any, Callable, Dict, List, Tuple, Union

import attr
import jsonschema

from utilityagent.actions import Menu
from utilityagent.config.templates import render
from utilityagent.journal.parts import Order
from utilityagent.llm import Reply
from utilityagent.llm.calls import Calls
from utilityagent.llm.replies import answer_of, examples_in, read_reply, require_whole
from utilityagent.llm.schemas import closed_object
from utilityagent.minecraft.commands.pattern import PATTERN
from utilityagent.planning.rehearsal import Rehearsal
from utilityagent.util.codec import Json
from utilityagent.util.errors import ModelFault, Refusal
from utilityagent.util.geometry import Position
from utilityagent.util.text import counted, listed, plain, rounded
from utilityagent.world.view import View

MOST_COMMANDS = 200


@attr.s(frozen=True)
class Proposal(object):
    """A plan's orders, which the guard has checked in a rehearsal."""

    description = attr.ib()  # type: str
    orders = attr.ib()  # type: List[Order]
    outcome = attr.ib()  # type: View
    """The village as the rehearsal left it."""
    steps = attr.ib()  # type: List[str]
    """The commands as the guard would dispatch them."""
    redo = attr.ib()  # type: Callable[[], Proposal]
    """Works it out again, for the village as it is now."""

    @property
    def cost(self):
        # type: () -> float
        return rounded(sum(order.cost for order in self.orders))

    @property
    def labels(self):
        # type: () -> List[str]
        return [order.label for order in self.orders]

    @property
    def is_to_wait(self):
        # type: () -> bool
        return bool(self.orders) and not any(order.commands or order.refusal for order in self.orders)

    def problems(self):
        # type: () -> List[str]
        return ["%s: %s" % (plain(order.label, 120), order.refusal) for order in self.orders if order.refusal]

    def share_accepted(self):
        # type: () -> float
        return sum(not order.refusal for order in self.orders) / max(1, len(self.orders))


class RawCommands(object):
    """The compile call's language when it writes the game's own commands."""

    key = "commands"
    listing = ""

    def schema(self):
        # type: () -> Json
        return {"type": "array", "items": {"type": "string", "pattern": PATTERN}, "maxItems": MOST_COMMANDS}

    def check(self, items):
        # type: (List[Any]) -> None
        """Not against the pattern: the guard mends what a server left unconstrained, or says what is wrong with it."""
        if not jsonschema.Draft7Validator({"items": {"type": "string"}, "maxItems": MOST_COMMANDS}).is_valid(items):
            raise ModelFault("The reply's commands must be a list of at most %d strings." % MOST_COMMANDS)

    def order(self, item, rehearsal):
        # type: (Any, Rehearsal) -> Order
        return rehearsal.order(plain(item, 500).lstrip("/"), [item])


class TypedActions(object):
    """The compile call's language when it picks from the menu."""

    key = "actions"

    def __init__(self, menu, most):
        # type: (Menu, int) -> None
        self._menu = menu
        self._most = most

    @property
    def listing(self):
        # type: () -> str
        most = "one action" if self._most == 1 else "at most %d actions" % self._most
        return "%s\nGive %s." % (self._menu.listing(), most)

    def schema(self):
        # type: () -> Json
        return {"type": "array", "items": self._menu.schema(), "minItems": 1, "maxItems": self._most}

    def check(self, items):
        # type: (List[Any]) -> None
        if not jsonschema.Draft7Validator({"items": {"type": "object"}, "maxItems": self._most}).is_valid(items):
            most = counted(self._most, "object")
            raise ModelFault("The reply's actions must be a list of at most %s (agent.actions-per-day)." % most)

    def order(self, item, rehearsal):
        # type: (Any, Rehearsal) -> Order
        label = self._menu.label(item)
        try:
            work = self._menu.work(item, rehearsal.view)
        except Refusal as refusal:
            return Order(label, refusal="%s" % refusal)
        order = rehearsal.order(label, work.commands, work.build)
        return order if order.refusal else attr.evolve(order, shortfall=work.shortfall, words=work.words)


def _as_given(language, items, rehearse):
    # type: (TypedActions, List[Any], Callable[[], Rehearsal]) -> Tuple[Rehearsal, List[Order]]
    rehearsal = rehearse()
    return rehearsal, [language.order(item, rehearsal) for item in items]


def _whole(language, items, rehearse):
    # type: (RawCommands, List[Any], Callable[[], Rehearsal]) -> Tuple[Rehearsal, List[Order]]
    """A half of a bed, a door or a tall plant is given the other. If it cannot be, its command is refused."""
    start, refused = rehearse(), {}  # type: Tuple[Rehearsal, Dict[int, Order]]
    while True:
        rehearsal, orders, placed_by = start.copy(), [], {}  # type: Tuple[Rehearsal, List[Order], Dict[Position, int]]
        for index, item in enumerate(items):
            orders.append(refused.get(index) or language.order(item, rehearsal))
            placed_by.update(dict.fromkeys(rehearsal.take_halves(), index))
        faults = {}  # type: Dict[int, Order]
        for position, index in sorted(placed_by.items()):
            try:
                orders += rehearsal.complete(position)
            except Refusal as refusal:
                faults.setdefault(index, Order(orders[index].label, refusal="%s" % refusal))
        if not faults:
            return rehearsal, orders
        refused.update(faults)


def propose(language, description, items, rehearse):
    # type: (Union[RawCommands, TypedActions], str, List[Any], Callable[[], Rehearsal]) -> Proposal
    rehearsal, orders = (
        _whole(language, items, rehearse) if isinstance(language, RawCommands) else _as_given(language, items, rehearse)
    )
    return Proposal(
        description, orders, rehearsal.view, rehearsal.steps, lambda: propose(language, description, items, rehearse)
    )


class Compiler(object):
    """Asks for orders in one language, and rehearses them."""

    def __init__(self, language, template, repair_template, rehearse):
        # type: (Union[RawCommands, TypedActions], str, str, Callable[[], Rehearsal]) -> None
        self._language = language
        self._template = template
        self._repair_template = repair_template
        self._rehearse = rehearse

    def compile(self, calls, fields, repairs):
        # type: (Calls, Dict[str, str], int) -> Proposal
        """The best attempt, which is the first with no problems if there is one."""
        first_prompt = render(self._template, dict(fields, actions=self._language.listing))
        prompt = first_prompt
        proposals, told = [], []  # type: Tuple[List[Proposal], List[str]]
        for attempt in range(1 + repairs):
            try:
                reply = calls.ask("repair" if attempt else "compile", prompt, self._schema(), told)
            except ModelFault:
                if proposals:
                    break
                raise
            try:
                proposals.append(self._read(reply))
                problems = proposals[-1].problems()
            except ModelFault as fault:
                if attempt == repairs and not proposals:
                    raise
                problems = ["%s" % fault]
            if not problems:
                break
            told = listed(problems, 6, "\n").splitlines()
            repair = {"reply": _excerpt(reply), "problems": "- " + "\n- ".join(told)}
            prompt = first_prompt + "\n\n" + render(self._repair_template, repair)
        return max(proposals, key=lambda proposal: proposal.share_accepted())

    def _schema(self):
        # type: () -> Json
        return closed_object([("description", {"type": "string"}), (self._language.key, self._language.schema())])

    def _read(self, reply):
        # type: (Reply) -> Proposal
        key = self._language.key
        require_whole(reply.finish_reason)
        reading = read_reply(reply.text, reply.finish_reason, key)
        if reading.found is None or not reading.complete:
            raise ModelFault('The reply has no complete JSON list of "%s".' % key)
        example = examples_in(self._template, key)
        if reading.found and all(item in example for item in reading.found):
            raise ModelFault("The reply only repeats the prompt's example.")
        self._language.check(reading.found)
        return propose(self._language, plain(reading.description, 300), reading.found, self._rehearse)


def _excerpt(reply):
    # type: (Reply) -> str
    return plain(answer_of(reply.text[:20000]), 1500)
