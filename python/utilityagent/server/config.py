"""The settings of each village: read afresh whenever one is opened, with the last good ones to fall back on."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import Callable, Dict, List, Optional

from utilityagent.agent.setup import load_setup
from utilityagent.config import Settings
from utilityagent.config.loading import read_config, resolve
from utilityagent.llm import check_model, is_model_set_up
from utilityagent.messages import chat
from utilityagent.planning.setup import Setup
from utilityagent.util.errors import BadInput
from utilityagent.util.text import lowered


class ConfigSnapshot(object):
    """config.yml as it was at one moment, and the setups that have been made of it."""

    def __init__(self, home, version):
        # type: (str, str) -> None
        self._home = home
        self._version = version
        self._shared, self._by_village = read_config(os.path.join(home, "config.yml"))
        self._setups = {}  # type: Dict[str, Setup]

    def names(self):
        # type: () -> List[str]
        """Those that have settings of their own, in lower case."""
        return sorted(self._by_village)

    def settings(self, name):
        # type: (str) -> Settings
        return resolve([self._shared, self._by_village.get(lowered(name), {})])

    def setup(self, name, will_plan):
        # type: (str, bool) -> Setup
        """The prompts and the extensions are checked too, and the model's settings if it will be needed."""
        if lowered(name) not in self._setups:
            self._setups[lowered(name)] = load_setup(self.settings(name), self._version, self._home, can_fork=False)
        setup = self._setups[lowered(name)]
        if will_plan and setup.needs_model:
            _require_model(setup.settings)
        return setup


class Config(object):
    """Reads config.yml, and remembers its last good state."""

    def __init__(self, home, version):
        # type: (str, Callable[[], str]) -> None
        self._home = home
        self._version = version
        self.last_good = None  # type: Optional[ConfigSnapshot]
        """The latest that was reloaded, or that a village was opened with."""

    def read(self):
        # type: () -> ConfigSnapshot
        return ConfigSnapshot(self._home, self._version())

    def setup(self, name, will_plan, warn):
        # type: (str, bool, Callable[[str], None]) -> Setup
        try:
            snapshot = self.read()
            setup = snapshot.setup(name, will_plan)
        except BadInput as problem:
            older = self._last_good_setup(name, will_plan)
            if older is None:
                raise problem
            warn(chat.USING_LAST_GOOD % problem)
            return older
        self.last_good = snapshot
        return setup

    def _last_good_setup(self, name, will_plan):
        # type: (str, bool) -> Optional[Setup]
        try:
            return self.last_good.setup(name, will_plan) if self.last_good else None
        except BadInput:
            return None


def _require_model(settings):
    # type: (Settings) -> None
    if not is_model_set_up(settings):
        raise BadInput("\n".join(chat.NO_MODEL))
    check_model(settings)
