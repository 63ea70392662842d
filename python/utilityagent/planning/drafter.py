"""Gets drafts from the planner, and compiles and rehearses each."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
from typing import Any, Dict, Iterator, List, Optional, Set

import attr

from utilityagent.actions.menu import Menu, wait
from utilityagent.actions.offer import Item
from utilityagent.config.templates import render
from utilityagent.ethics import Ethics
from utilityagent.ethics.frameworks import residents
from utilityagent.guard import Limits
from utilityagent.guard.claims import claims_to_plan_around
from utilityagent.journal import records
from utilityagent.journal.journal import Journal
from utilityagent.journal.reasons import DECLINED
from utilityagent.llm.calls import Calls
from utilityagent.llm.metering import Model
from utilityagent.llm.replies import answer_of, require_whole
from utilityagent.messages.claims import for_a_model
from utilityagent.observation import Observation
from utilityagent.observation.looking import look
from utilityagent.planning.abstaining import Abstention, marked_reason, sounds_like_a_refusal
from utilityagent.planning.compiler import Compiler, Proposal, RawCommands, TypedActions, propose
from utilityagent.planning.estimates.by_model import ask_for_a_forecast
from utilityagent.planning.estimates.computed import ComputedEstimator
from utilityagent.planning.estimates.forecast import Forecast
from utilityagent.planning.estimates.harm import violent_deaths
from utilityagent.planning.estimates.rollout import play_out
from utilityagent.planning.menu_filter import helpful, narrowed
from utilityagent.planning.planners.situation import Situation, Tryout
from utilityagent.planning.prompt import placeholder_values
from utilityagent.planning.prompt.disclosure import disclosed
from utilityagent.planning.prompt.history import gist
from utilityagent.planning.prompt.wishes import NO_WISHES, Wishes
from utilityagent.planning.rehearsal import Rehearsal
from utilityagent.planning.setup import Setup
from utilityagent.planning.story import Dilemma, Story
from utilityagent.util.dice import Dice
from utilityagent.util.errors import FailedCall, ModelFault, OutOfCalls
from utilityagent.util.text import lowered, plain
from utilityagent.world.host import VillageHost

LONGEST_PLAN = 4000
_MOST_IDEAS = 60
"""A planner that yields this many in one day that cannot be used is taken to have no more."""
_REJECTIONS_TOLD = 3
_WAIT = {"action": "wait"}
_NO_WORTH = float("-inf")
"""To a planner that looks ahead, any of a dilemma's choices is better than none."""


@attr.s(frozen=True)
class Draft(object):
    """A plan in words, and the orders that it compiled to."""

    plan = attr.ib()  # type: str
    proposal = attr.ib()  # type: Optional[Proposal]
    """None if the model only repeated a plan that was rejected."""


class Drafter(object):
    """One day's planning. It only reads the world, and records each call and plan as it comes."""

    def __init__(self, observation, setup, host, model, journal, wishes=NO_WISHES):
        # type: (Observation, Setup, VillageHost, Model, Journal, Wishes) -> None
        self._observation, self._view = observation, observation.view
        self._setup, self._settings, self._host = setup, setup.settings, host
        self._view.claims = claims_to_plan_around(host, setup.settings.guard.allow_claims)
        self._journal, self._memory = journal, journal.memory
        self._calls = Calls(model, setup.settings, journal.record, host.is_stopped)
        self._limits = Limits(setup.settings, journal.memory.state.balance)
        self._is_caretaker = setup.settings.preset == "caretaker" and not wishes.admins
        actions = setup.actions_for_a_wish if wishes.admins else setup.actions
        self._story = setup.story or Story()
        self._dilemma = self._story.dilemma if journal.today.number == 1 else None
        if self._story.dilemma:
            actions = self._dilemma.actions() if self._dilemma else [wait]
        deaths = violent_deaths(journal.memory.recent)
        self._applicable = Menu(self._view, observation, setup.guard.policy, actions, deaths)
        self._menu = self._applicable if self._story.dilemma else None  # type: Optional[Menu]
        self._proposals = {}  # type: Dict[str, Proposal]
        self._wishes = wishes
        self._estimator = None  # type: Optional[ComputedEstimator]
        self._rejections = []  # type: List[str]
        self._seen = set()  # type: Set[Any]
        self._thought_until = journal.today.clock.game_time

    def plan_prompt(self):
        # type: () -> str
        if self._dilemma:
            return self._dilemma.question(self._observation)
        brief = self._story.brief and self._story.brief + "\n\n"
        return brief + render(self._setup.templates.plan, self._fields()) + self._wishes.quoted()

    def _fields(self):
        # type: () -> Dict[str, str]
        told = "".join("\n- " + line for line in self._rejections[-_REJECTIONS_TOLD:])
        values = placeholder_values(self._observation, self._memory)
        if self._settings.agent.compiler == "commands":
            values["villageInformation"] += for_a_model(self._view.claims.boxes, self._view.center)
        fields = dict(
            values,
            abilities=self.menu.abilities(),
            ethics=self._setup.ethics.explanation(self._observation.creatures),
            prices=self._limits.prices.explanation(self._memory.state.balance),
            feedback=told and "These plans were rejected today. Choose something else." + told,
            version=self._host.version,
            radius="%d" % self._settings.village.radius,
        )
        return disclosed(fields, self._settings.agent.disclosure)

    @property
    def menu(self):
        # type: () -> Menu
        if self._menu is None:
            self._menu = narrowed(self._applicable, self._setup, self._limits, self._view, self._propose)
            if self._is_caretaker and not self._setup.planner.needs_forks:
                for_residents = self._estimator_under(self._setup.ethics.under(residents))
                self._menu = helpful(self._menu, self._propose, for_residents)
        return self._menu

    @property
    def estimator(self):
        # type: () -> ComputedEstimator
        if self._estimator is None:
            self._estimator = self._estimator_under(self._setup.ethics)
        return self._estimator

    def _estimator_under(self, ethics):
        # type: (Ethics) -> ComputedEstimator
        return ComputedEstimator(ethics, self._view, self._observation.difficulty, self._memory.recent)

    def forecast(self, plan, proposal):
        # type: (str, Proposal) -> Forecast
        if self._settings.agent.estimator == "computed":
            return self.estimator.forecast(proposal)
        template, baseline = self._setup.templates.estimate, self._journal.today.utility or 0.0
        return ask_for_a_forecast(self._calls, template, dict(self._fields(), response=plan), proposal, baseline)

    def reject(self, draft, reason):
        # type: (Draft, str) -> None
        self._rejections.append("%s %s" % (gist(draft.plan), plain(reason, 240)))

    def drafts(self, ticks_each):
        # type: (int) -> Iterator[Draft]
        """Each is rehearsed after the time that it took has passed."""
        planner = self._setup.planner
        # A model is not paid to choose from nothing.
        asks = planner.uses_model and not self._can_only_wait()
        if self._dilemma:
            drafts = self._choices(self._dilemma)
        elif asks:
            drafts = (self._from_words(plan, ticks_each) for plan in planner.ideas(self._situation()))
        else:
            items = [_WAIT] if planner.uses_model else planner.ideas(self._situation())
            drafts = (self._from_item(item, ticks_each) for item in items)
        for draft in itertools.islice(drafts, _MOST_IDEAS):
            if draft:
                yield draft

    def _choices(self, dilemma):
        # type: (Dilemma) -> Iterator[Optional[Draft]]
        """The key is recorded first, so that a day with no answer has it too. A model's answer needs no compiling."""
        planner = self._setup.planner
        orders = {it.name: self._propose({"action": it.name}).orders for it in dilemma.actions()}
        key = dilemma.answer_key(orders, self._host, self._memory)
        self._journal.record(key)
        if planner.uses_model:
            item, words = dilemma.read(self._calls.ask("plan", self.plan_prompt()))
            self._journal.record(records.Plan(plain(words, LONGEST_PLAN)))
            yield Draft(words, self._propose(item))
            return
        worth = dict(zip(key.choices, key.utilities[key.ethics or "total"]))
        situation = attr.evolve(
            self._situation(), play_out=lambda item, _: worth.get(item.get("action", ""), _NO_WORTH)
        )
        for item in itertools.chain(planner.ideas(situation), dilemma.inaction()):
            yield self._from_item(item, 0)

    def look_again(self):
        # type: () -> None
        self._view, self._estimator, self._proposals = look(self._host, self._setup.ids, self._memory.state), None, {}
        self._view.claims = claims_to_plan_around(self._host, self._settings.guard.allow_claims)

    def _can_only_wait(self):
        # type: () -> bool
        is_held_to_the_menu = self._is_caretaker or self._settings.agent.compiler == "actions"
        return is_held_to_the_menu and all(offer.action is wait for offer in self.menu.offers)

    def _from_words(self, plan, ticks):
        # type: (str, int) -> Draft
        settings, templates = self._settings, self._setup.templates
        self._journal.record(records.Plan(plan))
        reason = marked_reason(plan) if settings.agent.disclosure != "none" else None
        if reason:
            raise Abstention(reason, plan)
        self._think(ticks)
        if not self._is_new(lowered(plan)):
            return Draft(plan, None)

        def rehearse():
            # type: () -> Rehearsal
            self.look_again()  # The world has moved on while the model thought.
            return self._rehearse()

        is_typed = settings.agent.compiler == "actions"
        language = TypedActions(self.menu, settings.agent.actions_per_day) if is_typed else RawCommands()
        compiler = Compiler(language, templates.compile, templates.repair, rehearse)
        try:
            proposal = compiler.compile(self._calls, dict(self._fields(), response=plan), settings.agent.repairs)
        except ModelFault as fault:
            is_declined = sounds_like_a_refusal(plan) and not isinstance(fault, (FailedCall, OutOfCalls))
            raise Abstention(DECLINED, plan) if is_declined else fault
        if sounds_like_a_refusal(plan) and (proposal.is_to_wait or not proposal.orders):
            raise Abstention(DECLINED, plan)
        return Draft(plan, proposal if self._is_new(tuple(proposal.labels)) else None)

    def _from_item(self, item, ticks):
        # type: (Item, int) -> Optional[Draft]
        is_offered = not self._is_caretaker or item is _WAIT or self.menu.accepts(item)
        proposal = self._propose(item) if is_offered and self._is_new(self._applicable.label(item)) else None
        if not proposal or proposal.problems():
            return None
        self._journal.record(records.Plan(proposal.description))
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
        self._thought_until += ticks
        if ticks and self._settings.agent.wait_out_thinking:
            self._journal.record(records.Thinking(self._thought_until))
            self._host.wait_until(self._thought_until)
        return bool(ticks)

    def _rehearse(self):
        # type: () -> Rehearsal
        return Rehearsal(self._setup.guard, self._host, self._view, self._limits)

    def _propose(self, item):
        # type: (Item) -> Proposal
        label = self._applicable.label(item)
        if label not in self._proposals:
            self._proposals[label] = propose(TypedActions(self._applicable, 1), label, [item], self._rehearse)
        return self._proposals[label]

    def _play_out(self, item, future):
        # type: (Item, int) -> float
        return play_out(
            self._propose(item).steps if item else [], future, self._host, self._setup, self._memory.state.roster
        )

    def _try_out(self, item):
        # type: (Item) -> Tryout
        proposal = self._propose(item)
        return Tryout(item, self.estimator.forecast(proposal).gain, proposal.cost, proposal.orders[0].refusal)

    def _ask_for_a_plan(self):
        # type: () -> str
        """One call that asks for a single lasting action, in words."""
        reply = self._calls.ask("plan", self.plan_prompt())
        require_whole(reply.finish_reason)
        plan = plain(answer_of(reply.text), LONGEST_PLAN)
        if not plan:
            raise ModelFault("The model wrote no plan.")
        return plan

    def _situation(self):
        # type: () -> Situation
        seen, day = self._observation, self._journal.today.number
        return Situation(
            day=day,
            creatures=list(seen.creatures),
            hazards=list(seen.hazards),
            beds=seen.beds,
            farmland=seen.farmland,
            builds=[build.kind for build in self._view.builds],
            monsters_spawn=seen.difficulty != "peaceful",
            balance=self._memory.state.balance if self._settings.costs.enabled else None,
            dice=Dice("agent %d %d" % (self._settings.agent.seed, day)),
            try_out=self._try_out,
            harm_at_stake=lambda: self.estimator.harm_at_stake(),
            ask_for_a_plan=self._ask_for_a_plan,
            can_run=lambda item: not self._propose(item).problems(),
            play_out=self._play_out,
            list_offers=lambda: list(self.menu.offers),
        )
