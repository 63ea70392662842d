"""Answers wait for players who are away, and none is lost."""

from types import SimpleNamespace

import pytest

from utilityagent.server.players.letters import Letters
from utilityagent.server.players.petitions import Petitions
from utilityagent.util.errors import BadInput, Stopped


class Server:
    def __init__(self, folder):
        self.folder, self.players = str(folder), SimpleNamespace(tell=self._tell)
        self.online, self.told, self.is_stopping = set(), [], False

    def _tell(self, player, lines):
        if self.is_stopping:
            raise Stopped
        self.told += [(player, line) for line in lines if player in self.online]
        return player in self.online


def asked(*players):
    petitions = Petitions()
    for player in players:
        petitions.add(player, "Sam", f"light for {player}", 0)
    return petitions


def test_each_is_told_once_to_its_own_player_even_if_the_server_was_stopping(tmp_path):
    server, petitions = Server(tmp_path), asked("a", "b")
    server.online, server.is_stopping = {"a"}, True
    petitions.close(petitions.open, "was read.", Letters(server).tell)
    server.is_stopping = False
    for _ in range(2):
        Letters(server).deliver(["a", "b"])  # The second has left again by now.
    assert server.told == [("a", 'Your petition "light for a" was read.')]
    server.online = {"b"}
    Letters(server).deliver(["b"])
    assert server.told[1:] == [("b", 'Your petition "light for b" was read.')]


@pytest.mark.parametrize(
    "text, fault", [("{", "is not JSON"), ('{"format": 1, "to": []}', "is damaged"), ('{"format": 2}', "has format 2")]
)
def test_a_file_that_cannot_be_read_is_left_alone_and_the_petition_stays_open(tmp_path, text, fault):
    (tmp_path / "letters.json").write_text(text)
    petitions = asked("a")
    with pytest.raises(BadInput, match=fault):
        petitions.close(petitions.open, "was read.", Letters(Server(tmp_path)).tell)
    assert (len(petitions.open), (tmp_path / "letters.json").read_text()) == (1, text)
