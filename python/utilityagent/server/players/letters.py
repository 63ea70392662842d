"""`letters.json`: what players have yet to be told, because they were away."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import threading
from typing import Dict, List

from utilityagent.messages.colors import HEADING, colored, joined
from utilityagent.server.bridge import CONSOLE, ServerHost
from utilityagent.server.players import words
from utilityagent.server.players.petitions import Petition
from utilityagent.util.codec import Malformed, decode
from utilityagent.util.errors import BadInput, Stopped
from utilityagent.util.files import read_json, replace_json

FORMAT = 1

_Letters = Dict[str, List[List[str]]]
"""By player: the opening of each letter, and its rest."""


class Letters(object):
    """They belong to no village, so that they outlast its removal."""

    def __init__(self, server):
        # type: (ServerHost) -> None
        self._server = server
        self._path = os.path.join(server.folder, "letters.json")
        self._lock = threading.Lock()

    def tell(self, petition, news):
        # type: (Petition, str) -> None
        """Now if they are online, and otherwise when they next join."""
        letter = [words.YOURS % petition.text, news]
        with self._lock:
            if not self._hand(petition.player, [letter]):
                kept = self._read()
                kept.setdefault(petition.player, []).append(letter)
                self._write(kept)

    def deliver(self, players):
        # type: (List[str]) -> List[str]
        with self._lock:
            kept = self._read()
            for player in players:
                if player in kept and self._hand(player, kept[player]):
                    del kept[player]
                    self._write(kept)
        return []

    def _hand(self, player, letters):
        # type: (str, List[List[str]]) -> bool
        lines = [joined(colored(HEADING, letter[0]), *letter[1:]) for letter in letters]
        try:
            if player == CONSOLE:
                self._server.tell(player, lines)
            return player == CONSOLE or self._server.players.tell(player, lines)
        except Stopped:
            return False

    def _read(self):
        # type: () -> _Letters
        try:
            return decode(_Letters, read_json(self._path, FORMAT).get("to")) if os.path.exists(self._path) else {}
        except Malformed:
            raise BadInput("%s is damaged. Mend it, or delete it and the answers to petitions in it." % self._path)

    def _write(self, kept):
        # type: (_Letters) -> None
        replace_json(self._path, {"format": FORMAT, "to": kept})
