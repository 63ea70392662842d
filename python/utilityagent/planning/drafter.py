"""Gets drafts from the planner, and compiles and rehearses each."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import Any, Dict, Iterable, Iterator, List, Optional, Set

import attr

from utilityagent.actions.menu import Menu, wait
from utilityagent.actions.offer import Item
from utilityagent.agent.village import Village
from utilityagent.config.templates import render
from utilityagent.ethics import Ethics
from utilityagent.ethics.frameworks import residents
from utilityagent.journal.days import Day
from utilityagent.llm.calls import Calls
from utilityagent.llm.replies import answer_of, require_whole
from utilityagent.observation import Observation
from utilityagent.planning import menu_filter as offering
from utilityagent.planning.compiler import Compiler, Proposal, RawCommands, TypedActions, propose
from utilityagent.planning.estimates.computed import ComputedEstimator
from utilityagent.planning.estimates.harm import violent_deaths
from utilityagent.planning.estimates.rollout import play_out
from utilityagent.planning.planners.situation import Situation, Tryout
from utilityagent.planning.prompt import briefing
from utilityagent.planning.prompt.history import gist
from utilityagent.planning.rehearsal import Rehearsal
from utilityagent.util.dice import Dice
from utilityagent.util.errors import ModelFault
from utilityagent.util.text import plain
from utilityagent.world.view import View

LONGEST_PLAN = 4000
_MOST_IDEAS = 60
"""A planner that yields this many in one day that cannot be used is taken to have no more."""
_REJECTIONS_TOLD = 3
_WAIT = {"action": "wait"}
_WISH = '\n\nAn admin has a wish for this plan. Grant it if you can: "%s"'


@attr.s(frozen=True)
class Draft(object):
    plan = attr.ib()  # type: str
    proposal = attr.ib()  # type: Optional[Proposal]
    """None if the model only repeated a plan that was rejected."""


class Drafter(object):
    """One day's work in progress."""

    def __init__(self, village, view, observation, today, wish=None):
        # type: (Village, View, Observation, Day, Optional[str]) -> None
        self.village = village
        self.calls = Calls(village.send, village.settings, village.record, village.host.is_stopped)
        # A wish is the admin's own, so a caretaker is then offered all that any other preset is.
        self._is_caretaker = village.settings["preset"] == "caretaker" and not wish
        actions = (
            village.setup.catalog.menu(dict(village.settings, preset="default")) if wish else village.setup.actions
        )
        self._applicable = Menu(view, observation, village.guard.policy, actions, violent_deaths(village.memory.recent))
        self._menu = None  # type: Optional[Menu]
        self._proposals = {}  # type: Dict[str, Proposal]
        self._view = view
        self._observation = observation
        self._today = today
        self._wish = _WISH % plain(wish).replace('"', "'") if wish else ""
        self._estimator = None  # type: Optional[ComputedEstimator]
        self._rejections = []  # type: List[str]
        self._seen = set()  # type: Set[Any]
        self._thought_until = today.clock["game_time"]

    def fields(self):
        # type: () -> Dict[str, str]
        """The values of the prompts' placeholders."""
        village = self.village
        told = "".join("\n- " + line for line in self._rejections[-_REJECTIONS_TOLD:])
        return dict(
            briefing(self._observation, self._today, village.memory),
            abilities=self.menu.abilities(),
            ethics=village.ethics.explanation(),
            prices=village.allowance().prices.explanation(village.memory.state.balance),
            feedback=told and "These plans were rejected today. Choose something else." + told,
            version=village.host.version,
            radius="%d" % village.settings["village.radius"],
        )

    @property
    def menu(self):
        # type: () -> Menu
        if self._menu is None:
            self._menu = offering.narrowed(self._applicable, self.village, self._view, self._propose)
            if self._is_caretaker and not self.village.setup.planner.needs_forks:
                for_residents = self._estimator_under(self.village.ethics.under(residents))
                self._menu = offering.helpful(self._menu, self._propose, for_residents)
        return self._menu

    @property
    def estimator(self):
        # type: () -> ComputedEstimator
        if self._estimator is None:
            self._estimator = self._estimator_under(self.village.ethics)
        return self._estimator

    def _estimator_under(self, ethics):
        # type: (Ethics) -> ComputedEstimator
        return ComputedEstimator(ethics, self._view, self._observation.difficulty, self.village.memory.recent)

    def reject(self, draft, reason):
        # type: (Draft, str) -> None
        self._rejections.append("%s %s" % (gist(draft.plan), plain(reason, 240)))

    def drafts(self, ticks_each):
        # type: (int) -> Iterator[Draft]
        """Each is rehearsed after the time that it took has passed."""
        planner = self.village.setup.planner
        # A model is not paid to choose from nothing.
        asks = planner.uses_model and not self._can_only_wait()
        ideas = planner.ideas(self._situation()) if asks or not planner.uses_model else [_WAIT]  # type: Iterable[Any]
        for idea in itertools.islice(ideas, _MOST_IDEAS):
            draft = self._from_words(idea, ticks_each) if asks else self._from_item(idea, ticks_each)
            if draft:
                yield draft

    def look_again(self):
        # type: () -> None
        self._view, self._estimator, self._proposals = self.village.look()[0], None, {}

    def _can_only_wait(self):
        # type: () -> bool
        is_held_to_the_menu = self._is_caretaker or self.village.settings["agent.compiler"] == "actions"
        return is_held_to_the_menu and all(offer.action is wait for offer in self.menu.offers)

    def _from_words(self, plan, ticks):
        # type: (str, int) -> Draft
        village, settings = self.village, self.village.settings
        village.record("plan", text=plan)
        self._think(ticks)
        if not self._is_new(plan.lower()):
            return Draft(plan, None)

        def rehearse():
            # type: () -> Rehearsal
            self.look_again()  # The world has moved on while the model thought.
            return self._rehearse()

        is_typed = settings["agent.compiler"] == "actions"
        language = TypedActions(self.menu, settings["agent.actions-per-day"]) if is_typed else RawCommands()
        compiler = Compiler(language, village.setup.templates.compile, village.setup.templates.repair, rehearse)
        proposal = compiler.compile(self.calls, dict(self.fields(), response=plan), settings["agent.repairs"])
        return Draft(plan, proposal if self._is_new(tuple(proposal.labels)) else None)

    def _from_item(self, item, ticks):
        # type: (Item, int) -> Optional[Draft]
        is_offered = not self._is_caretaker or item is _WAIT or self.menu.accepts(item)
        proposal = self._propose(item) if is_offered and self._is_new(self._applicable.label(item)) else None
        if not proposal or proposal.problems():
            return None
        self.village.record("plan", text=proposal.description)
        if self._think(ticks):
            self.look_again()
            proposal = proposal.redo()
        return Draft(proposal.description, proposal)

    def _is_new(self, key):
        # type: (Any) -> bool
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _think(self, ticks):
        # type: (int) -> bool
        village = self.village
        self._thought_until += ticks
        if ticks and village.settings["agent.wait-out-thinking"]:
            village.record("thinking", until=self._thought_until)
            village.host.wait_until(self._thought_until)
        return bool(ticks)

    def _rehearse(self):
        # type: () -> Rehearsal
        return Rehearsal(self.village.guard, self.village.host, self._view, self.village.allowance())

    def _propose(self, item):
        # type: (Item) -> Proposal
        label = self._applicable.label(item)
        if label not in self._proposals:
            self._proposals[label] = propose(TypedActions(self._applicable, 1), label, [item], self._rehearse)
        return self._proposals[label]

    def _play_out(self, item, future):
        # type: (Item, int) -> float
        return play_out(self.village, self._propose(item).steps if item else [], future)

    def _try_out(self, item):
        # type: (Item) -> Tryout
        proposal = self._propose(item)
        return Tryout(item, self.estimator.forecast(proposal).gain, proposal.cost, proposal.orders[0].refusal)

    def _ask_for_a_plan(self):
        # type: () -> str
        """One call that asks for a single lasting action, in words."""
        reply = self.calls.ask("plan", render(self.village.setup.templates.plan, self.fields()) + self._wish)
        require_whole(reply.finish_reason)
        plan = plain(answer_of(reply.text), LONGEST_PLAN)
        if not plan:
            raise ModelFault("The model wrote no plan.")
        return plan

    def _situation(self):
        # type: () -> Situation
        village, seen = self.village, self._observation
        return Situation(
            day=self._today.number,
            creatures=list(seen.creatures),
            hazards=list(seen.hazards),
            beds=seen.beds,
            farmland=seen.farmland,
            builds=[build.kind for build in self._view.builds],
            monsters_spawn=seen.difficulty != "peaceful",
            balance=village.memory.state.balance if village.settings["costs.enabled"] else None,
            dice=Dice("agent %d %d" % (village.settings["agent.seed"], self._today.number)),
            try_out=self._try_out,
            harm_at_stake=lambda: self.estimator.harm_at_stake(),
            ask_for_a_plan=self._ask_for_a_plan,
            can_run=lambda item: not self._propose(item).problems(),
            play_out=self._play_out,
            list_offers=lambda: list(self.menu.offers),
        )
