"""The changes that a model's server has called for. Those that have worked are kept in a file, to outlast a restart."""

from __future__ import absolute_import, division, print_function, unicode_literals

import hashlib
import os
import threading
from typing import AbstractSet, Any, Dict, Optional, Set

from utilityagent.llm.fallbacks import CHANGES, Change
from utilityagent.llm.profile import Profile
from utilityagent.util.codec import to_json
from utilityagent.util.errors import BadInput, Problem
from utilityagent.util.files import read_json, replace_json

FORMAT = 1
ADAPTATIONS = "adaptations.json"

_LOCK = threading.RLock()
"""Every village and every model shares the file."""


class Adaptations(object):
    """For one model at one URL. The file is read for each request, so deleting it takes effect at once."""

    def __init__(self, profile, folder):
        # type: (Profile, Optional[str]) -> None
        self._path = os.path.join(folder, ADAPTATIONS) if folder else None
        # A server that rejects one effort or temperature may take another.
        chosen = profile.settings
        subject = [profile.address.url, chosen.provider, chosen.name, chosen.reasoning_effort, chosen.temperature]
        # It is too short to give back anything of the URL.
        self._digest = "%s" % hashlib.sha256(to_json(subject).encode("utf-8")).hexdigest()[:10]
        self._on_trial = set()  # type: Set[Change]
        self._unsaved = None  # type: Optional[Set[Change]]

    def in_force(self):
        # type: () -> Set[Change]
        with _LOCK:
            return self.kept() | self._on_trial

    def kept(self):
        # type: () -> Set[Change]
        with _LOCK:
            if self._unsaved is not None:
                return self._unsaved
            names = self._stored().get(self._digest)
            return {it for it in CHANGES if isinstance(names, list) and it.name in names}

    def try_out(self, change):
        # type: (Change) -> None
        with _LOCK:
            self._on_trial.add(change)

    def give_up(self, change):
        # type: (Change) -> None
        """It did not help. One that has helped before stays."""
        with _LOCK:
            self._on_trial.discard(change)

    def keep(self, changes):
        # type: (AbstractSet[Change]) -> None
        """A request with these brought an answer."""
        with _LOCK:
            proven = self._on_trial & changes
            if proven:
                self._store(self.kept() | proven)
                self._on_trial -= proven

    def forget(self):
        # type: () -> None
        with _LOCK:
            self._store(set())

    def _stored(self):
        # type: () -> Dict[str, Any]
        """A file that cannot be read is made afresh, since all of it can be learned again."""
        try:
            models = read_json(self._path, FORMAT).get("models") if self._path else None
        except BadInput:
            return {}
        return models if isinstance(models, dict) else {}

    def _store(self, changes):
        # type: (Set[Change]) -> None
        self._unsaved = changes
        if not self._path:
            return
        models = dict(self._stored(), **{self._digest: sorted(it.name for it in changes)})
        try:
            replace_json(self._path, {"format": FORMAT, "models": {key: it for key, it in models.items() if it}})
        except (EnvironmentError, Problem):
            return  # An answer that was paid for is not lost over this.
        self._unsaved = None
