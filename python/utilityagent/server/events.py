"""What is done about each event from the Java host."""

from __future__ import absolute_import, division, print_function, unicode_literals

import functools
import json
import os
from typing import Any, Iterable, List, Optional

from utilityagent.agent.pressure import has_pressure
from utilityagent.journal.parts import Trial
from utilityagent.messages import chat
from utilityagent.messages.colors import GOOD, WARNING, colored
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage, saved_folders
from utilityagent.server.adoption.scout import Scout
from utilityagent.server.bridge import CHECKING, CONTROL, ServerHost
from utilityagent.server.notices import Notice
from utilityagent.server.refresh import carry_on, refresh
from utilityagent.server.selftest.finding import HOST_NAME
from utilityagent.server.verbs import declare_verbs, run_verb
from utilityagent.server.workers import Workers
from utilityagent.util.codec import decode
from utilityagent.util.text import counted, precise


class Events(object):
    """It has a method for each type of notice."""

    def __init__(self, host):
        # type: (Any) -> None
        self._workers = Workers(ServerHost(host), self._dispatch)
        self._registry = self._workers.registry
        self._scout = Scout(self._workers)
        declare_verbs(self._workers.server, [], [])

    def handle(self, text):
        # type: (str) -> None
        self._dispatch(decode(Notice, json.loads(text)))

    def _dispatch(self, event):
        # type: (Notice) -> None
        adopted = self._registry.named(event.village) if event.village else None
        handler = getattr(self, "_on_" + event.type)
        if adopted:
            self._workers.work_on(adopted, lambda: handler(adopted))
        elif event.village == HOST_NAME:
            self._workers.selftest.hear(event)
        elif not event.village:  # One that has been removed may still have had news on its way.
            self._workers.run(lambda: handler(event), event.caller, event.caller)

    # On the control lane

    def _on_command(self, event):
        # type: (Notice) -> Iterable[str]
        run_verb(self._workers, event)
        return []

    def _on_attached(self, event):
        # type: (Notice) -> Iterable[str]
        for folder in saved_folders(self._registry.folder):
            self._workers.run(functools.partial(self._load, folder))
        waking = [adopted for adopted in self._registry.villages if adopted.always_runs]
        self._workers.run(lambda: self._read_settings(is_in_use=bool(waking)))
        self._workers.placeholders.publish()
        self._workers.run(self._workers.web.follow_settings)
        self._wake(waking)
        self._workers.run(self._scout.resume)
        self._workers.run(lambda: self._registry.letters.deliver(self._workers.server.players.online()))
        self._workers.send_to(CHECKING, self._workers.selftest.sweep_up)
        return [chat.READY]

    def _on_joined(self, event):
        # type: (Notice) -> Iterable[str]
        return self._registry.letters.deliver(["%s" % event.player])

    def _on_lookout(self, event):
        # type: (Notice) -> Iterable[str]
        return self._scout.look()

    def _on_loaded(self, event):
        # type: (Notice) -> Iterable[str]
        self._wake([adopted for adopted in self._running_in(event.world) if not adopted.is_watched])
        self._workers.send_to(CHECKING, lambda: self._workers.selftest.sweep_up(event.world))
        return []

    def _on_unloaded(self, event):
        # type: (Notice) -> Iterable[str]
        villages = self._running_in(event.world)
        for adopted in villages:
            self._registry.close(adopted)
        self._wake([])
        return [colored(WARNING, chat.WORLD_UNLOADED % (adopted.name, adopted.world_name)) for adopted in villages]

    def _running_in(self, world_id):
        # type: (Optional[str]) -> List[AdoptedVillage]
        return [adopted for adopted in self._registry.villages if adopted.always_runs and adopted.world_id == world_id]

    def _load(self, folder):
        # type: (str) -> Iterable[str]
        adopted = AdoptedVillage.load(folder)
        if self._registry.named(adopted.name):  # A copy of another village's folder.
            adopted.name = os.path.basename(folder)
        self._registry.villages.append(adopted)
        return []

    def _read_settings(self, is_in_use):
        # type: (bool) -> Iterable[str]
        """So that a fault, or the lack of a model, is in the log even before anybody types a command."""
        config = self._registry.config
        config.update(self._registry.check)
        if config.fault and config.is_falling_back:
            return [colored(WARNING, chat.USING_LAST_GOOD % config.fault.partition("\n")[0])]
        if not is_in_use:
            self._workers.setup_for([""])
        return []

    def _wake(self, villages):
        # type: (List[AdoptedVillage]) -> None
        for adopted in villages:
            self._workers.run(functools.partial(self._carry_on, adopted))
        self._declare()
        self._registry.sprint.adjust()

    def _declare(self):
        # type: () -> None
        declare_verbs(self._workers.server, self._registry.villages, self._workers.server.describe().worlds)

    def _carry_on(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        if not self._registry.has_world(adopted):
            return [colored(WARNING, chat.WORLD_UNLOADED % (adopted.name, adopted.world_name))]
        carry_on(self._workers, adopted)
        return [chat.CARRYING_ON % (adopted.name, adopted.village.memory.day_count)]

    def _refresh_before_dawn(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        refresh(self._workers)
        self._declare()
        if adopted.is_watched:
            self._workers.hand_over(adopted, lambda: self._greet_dawn(adopted))
        return []

    def _end_trial(self, adopted, trial, utility):
        # type: (AdoptedVillage, Trial, float) -> Iterable[str]
        if adopted.trial is not trial:
            return []
        self._registry.stop(adopted)
        folder = "villages/" + os.path.basename(adopted.folder)
        figures = (adopted.name, trial.label, counted(trial.days, "day"), precise(utility), folder)
        return [colored(GOOD, chat.TRIAL_OVER % figures)]

    # On a village's worker

    def _on_dawn(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        if not (self._registry.config.is_edited() or adopted.must_reopen):
            return self._greet_dawn(adopted)
        self._workers.send_to(CONTROL, lambda: self._refresh_before_dawn(adopted))
        return []

    def _greet_dawn(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        if adopted.is_found:
            return self._scout.turns.greet_dawn(adopted)
        trial = adopted.trial
        with self._registry.sprint.held():
            if not trial or adopted.trial_days_left():
                return jobs.greet_dawn(adopted, not self._workers.server.describe().online)
            utility = jobs.conclude_trial(adopted)
        self._workers.send_to(CONTROL, lambda: self._end_trial(adopted, trial, utility))
        return []

    def _on_minute(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        if not has_pressure(adopted.village.settings):
            return jobs.pass_minute(adopted)
        with self._registry.sprint.held():  # A sprint would leave the minute's zombies and injuries behind.
            return jobs.pass_minute(adopted)

    def _on_closing(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        return jobs.pass_minute(adopted, is_closing=True)

    def _on_frozen(self, adopted):
        # type: (AdoptedVillage) -> Iterable[str]
        if adopted.is_found:
            self._workers.server.submit(CONTROL, lambda: self._scout.digest.note_trouble(adopted.name, chat.FROZEN))
            return []
        return [colored(WARNING, chat.FROZEN)]
