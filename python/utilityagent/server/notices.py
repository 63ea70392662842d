"""What the Java host tells of the server."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

import attr

from utilityagent.util.codec import OPTIONAL
from utilityagent.util.geometry import Point, Position


@attr.s(frozen=True)
class WorldInfo(object):
    """A loaded world. One with a fixed time, such as the Nether, has no dawns."""

    id = attr.ib(type=str)
    name = attr.ib(type=str)
    key = attr.ib(type=str)
    fixed_time = attr.ib(type=bool)
    spawn = attr.ib(type=Point)


@attr.s(frozen=True)
class ServerInfo(object):
    """The server at one moment."""

    version = attr.ib(type=str)
    server = attr.ib(type=str)
    platform = attr.ib(type=str)
    online = attr.ib(type=int)
    paused = attr.ib(type=bool)
    worlds = attr.ib(type=List[WorldInfo])


@attr.s(frozen=True)
class Notice(object):
    """Something happened to a `village`, a `world` or a `player`, or a `caller` typed a command."""

    type = attr.ib(type=str)
    village = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    world = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    caller = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    caller_name = attr.ib(type=str, default="The console", metadata=OPTIONAL)
    player = attr.ib(type=Optional[str], default=None, metadata=OPTIONAL)
    position = attr.ib(type=Optional[Point], default=None, metadata=OPTIONAL)
    looking_at = attr.ib(type=Optional[Position], default=None, metadata=OPTIONAL)
    words = attr.ib(type=List[str], factory=list, metadata=OPTIONAL)
    permitted = attr.ib(type=List[str], factory=list, metadata=OPTIONAL)
    at = attr.ib(type=int, default=0, metadata=OPTIONAL)
    """When it was typed, on the count of `Showing.at`."""
    is_beside_plan = attr.ib(type=bool, default=False, metadata=OPTIONAL)
    """Whether it is a click on the live page, which showed the plan whose code is among the words."""


@attr.s(frozen=True)
class Standing(object):
    """Of somebody who holds a link. The permissions are those that they had when they were last online."""

    name = attr.ib(type=str)
    is_online = attr.ib(type=bool)
    is_operator = attr.ib(type=bool)
    is_banned = attr.ib(type=bool)
    permissions = attr.ib(type=List[str])


@attr.s(frozen=True)
class Whereabouts(object):
    """Where a player is."""

    world = attr.ib(type=str)
    position = attr.ib(type=Point)


@attr.s(frozen=True)
class Showing(object):
    """The callers to whom some lines went, and the moment at which they did."""

    to = attr.ib(type=List[str])
    at = attr.ib(type=int)
