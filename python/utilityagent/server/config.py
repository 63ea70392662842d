"""The settings, prompts and extensions that are in force, and the last good ones to fall back on."""

from __future__ import absolute_import, division, print_function, unicode_literals

import hashlib
import io
import os
import shutil
from typing import Callable, Dict, List, Optional, Sequence

from utilityagent.agent.setup import load_setup
from utilityagent.config import Settings
from utilityagent.config.loading import read_config, resolve
from utilityagent.llm import check_model, is_model_set_up
from utilityagent.messages import chat
from utilityagent.planning import Setup
from utilityagent.util.errors import BadInput
from utilityagent.util.files import make_folder
from utilityagent.util.text import lowered

LAST_GOOD = "last-good"

_FOLDERS = ("prompts", "extensions")
_ENOUGH_BYTES = 4 << 20


class ConfigSnapshot(object):
    """config.yml as it was at one moment, and the setups that have been made of it."""

    def __init__(self, home, version, copy=None):
        # type: (str, str, Optional[str]) -> None
        """With a copy, the files are read from that folder. Paths in the settings still start from `home`."""
        self._home, self._version, self._copy = home, version, copy
        self._shared, self._by_village = read_config(os.path.join(copy or home, "config.yml"), home)
        self._setups = {}  # type: Dict[str, Setup]

    def names(self):
        # type: () -> List[str]
        """Those that have settings of their own, in lower case."""
        return sorted(self._by_village)

    def settings(self, names):
        # type: (Sequence[str]) -> Settings
        """For a village that has had these names, of which the last wins."""
        return resolve([self._shared] + [self._by_village.get(lowered(name), {}) for name in names])

    def setup(self, names, will_plan):
        # type: (Sequence[str], bool) -> Setup
        """The prompts and the extensions are checked too, and the model's settings if it will be needed."""
        key, settings = lowered(" ".join(names)), self.settings(names)
        if key not in self._setups:
            if self._copy:
                paths = [os.path.join(self._home, it) for it in settings.extensions]
                copied = os.path.join(self._home, "extensions")
                settings = settings.changed({"extensions": [it for it in paths if os.path.dirname(it) != copied]})
            ids = next((it.ids for it in self._setups.values()), None)  # They are most of a setup's memory.
            self._setups[key] = load_setup(settings, self._version, self._copy or self._home, can_fork=False, ids=ids)
        if will_plan and self._setups[key].needs_model:
            _require_model(settings)
        return self._setups[key]

    def other_files(self):
        # type: () -> List[str]
        """Those that the settings name."""
        layers = [self._shared] + list(self._by_village.values())
        keys = [path for layer in layers for key, path in layer.items() if path and key.endswith(".api-key-file")]
        return keys + [os.path.join(self._home, path) for layer in layers for path in layer.get("extensions", [])]


class Config(object):
    """Notices when the files have been edited. Only the control lane changes it."""

    def __init__(self, home, version):
        # type: (str, Callable[[], str]) -> None
        self._home = home
        self._version = version
        self._copy = os.path.join(home, LAST_GOOD)
        self._digest = ""
        self._in_force = None  # type: Optional[ConfigSnapshot]
        self.fault = None  # type: Optional[str]
        """What is wrong with the files as they stand."""
        self.is_falling_back = False

    def read(self):
        # type: () -> ConfigSnapshot
        return ConfigSnapshot(self._home, self._version())

    def in_force(self):
        # type: () -> ConfigSnapshot
        if self._in_force is None:
            raise BadInput(self.fault)
        return self._in_force

    def is_edited(self):
        # type: () -> bool
        return self._digest != self._digest_now()

    def update(self, check):
        # type: (Callable[[ConfigSnapshot], None]) -> None
        """Puts the files in force if they pass the check. Otherwise the last good ones stay, even after a restart."""
        snapshot, others, self._digest = None, self._other_files(), self._digest_now()
        try:
            snapshot = self.read()
            check(snapshot)
        except BadInput as problem:
            self.fault = "%s" % problem
            if not self._in_force or not os.path.isdir(self._copy):
                # With nothing to fall back on, a fault in one village's section stops only that village.
                self._in_force = self._from_the_copy(check) or snapshot
            self.is_falling_back = self._in_force not in (None, snapshot)
        else:
            self._in_force, self.fault, self.is_falling_back = snapshot, None, False
            self._save_a_copy()
        if others != self._other_files():
            self._digest = self._digest_now()

    def _from_the_copy(self, check):
        # type: (Callable[[ConfigSnapshot], None]) -> Optional[ConfigSnapshot]
        try:
            snapshot = ConfigSnapshot(self._home, self._version(), self._copy)
            check(snapshot)
        except BadInput:
            return None
        return snapshot

    def _save_a_copy(self):
        # type: () -> None
        """config.yml goes last, since a copy without it is never used."""
        shutil.rmtree(self._copy, ignore_errors=True)
        for name in self._own_files()[::-1]:
            make_folder(os.path.dirname(os.path.join(self._copy, name)))
            shutil.copy(os.path.join(self._home, name), os.path.join(self._copy, name + ".part"))
            os.rename(os.path.join(self._copy, name + ".part"), os.path.join(self._copy, name))

    def _own_files(self):
        # type: () -> List[str]
        folders = [it for it in _FOLDERS if os.path.isdir(os.path.join(self._home, it))]
        names = [os.path.join(it, name) for it in folders for name in sorted(os.listdir(os.path.join(self._home, it)))]
        return [name for name in ["config.yml"] + names if os.path.isfile(os.path.join(self._home, name))]

    def _other_files(self):
        # type: () -> List[str]
        return sorted(self._in_force.other_files()) if self._in_force else []

    def _digest_now(self):
        # type: () -> str
        digest = hashlib.sha256()
        for path in [os.path.join(self._home, name) for name in self._own_files()] + self._other_files():
            if os.path.isfile(path) and os.access(path, os.R_OK):
                with io.open(path, "rb") as stream:
                    digest.update(path.encode("utf-8") + stream.read(_ENOUGH_BYTES))
        return digest.hexdigest()


def _require_model(settings):
    # type: (Settings) -> None
    if not is_model_set_up(settings):
        raise BadInput("\n".join(chat.NO_MODEL))
    check_model(settings)
