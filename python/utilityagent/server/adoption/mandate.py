"""What the admin has said about adopting: whether to, how many, and which villages never again."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List

import attr

from utilityagent.messages.adoption import DAMAGED
from utilityagent.server.adopted import AdoptedVillage, saved_folders
from utilityagent.util.codec import IN_MEMORY, Malformed, decode, encode
from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json
from utilityagent.util.geometry import Position, block_of

FORMAT = 1
USUAL_LIMIT = 20

_FILE = "adoption.json"


@attr.s(frozen=True)
class Removed(object):
    """A village that an admin removed. The name is for whoever reads the file."""

    name = attr.ib(type=str)
    world_id = attr.ib(type=str)
    center = attr.ib(type=Position, converter=block_of)


@attr.s
class Mandate(object):
    """It is read afresh for each use, on the control lane."""

    is_on = attr.ib(type=bool, default=False)
    limit = attr.ib(type=int, default=USUAL_LIMIT)
    removed = attr.ib(type=List[Removed], factory=list)
    path = attr.ib(default="", metadata=IN_MEMORY)  # type: str

    @staticmethod
    def load(home):
        # type: (str) -> Mandate
        path = os.path.join(home, _FILE)
        if not os.path.exists(path):
            return Mandate(removed=_set_aside(home), path=path)
        try:
            return attr.evolve(decode(Mandate, read_json(path, FORMAT)), path=path)
        except Malformed:
            raise BadInput(DAMAGED % path)

    def save(self):
        # type: () -> None
        replace_json(self.path, dict(encode(self), format=FORMAT))

    def never_again(self, adopted):
        # type: (AdoptedVillage) -> None
        """It is kept here, because the village's own folder may be cleared away."""
        self.removed.append(Removed(adopted.name, adopted.world_id, adopted.center))
        self.save()


def _set_aside(home):
    # type: (str) -> List[Removed]
    """Those that were removed before there was a file to list them in."""
    found = []
    for folder in saved_folders(os.path.join(home, "removed")):
        try:
            adopted = AdoptedVillage.load(folder)
        except BadInput:
            continue  # There is no telling where it was.
        found.append(Removed(adopted.name, adopted.world_id, adopted.center))
    return found
