"""`start`: which village is meant, what it is called, and whether this is a trial."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import re
from typing import Dict, List, Optional, Tuple

from utilityagent.errors import BadInput
from utilityagent.geometry import Box, Position, block_of, distance
from utilityagent.history.journal import Record
from utilityagent.server import jobs, messages
from utilityagent.server.bridge import Json
from utilityagent.server.keeper import Keeper
from utilityagent.server.post import Post, new_folder
from utilityagent.server.verbs.request import NUMBER, Request
from utilityagent.setup import Setup
from utilityagent.telling.tints import GOOD, tinted
from utilityagent.text import NAME_RULE, counted, is_name, plain, triple
from utilityagent.world.finding import REACH, find_village

_OFF_CENTER = 8
_KEYWORDS = ("name", "days", "label")
_RESERVED = _KEYWORDS + ("near", "day", "pressure")


def start(request):
    # type: (Request) -> List[str]
    keeper = request.keeper
    words, options = _split(request.words)
    if len(words) == 1 and keeper.named(words[0]):
        options["name"] = words.pop()
    _check(options)
    namesake = keeper.named(options.get("name", ""))
    if namesake and not words and "near" not in options:
        post, found = namesake, namesake.center
        keeper.require_room(post.world_id, Box.holding([post.center]))
        setup = request.crew.setup_for(post.name, request.caller)
    else:
        world, place = _place(request, words)
        found = _search(keeper, world, place)
        post, setup = _adopt(request, world, place if words and "near" not in options else found, options.get("name"))
    lines = [messages.TRIAL_ABANDONED % post.trial["label"]] if post.trial else []
    with post.noting_faults():
        keeper.start(post, setup, _trial(options, post))
    lines.append(tinted(GOOD, messages.ADOPTED % (triple(post.center), post.world_name, post.name)))
    lines.append(messages.ITS_BOX_IS_HELD % post.site.box.describe())
    if distance(found, post.center) > _OFF_CENTER:
        lines.append(messages.OFF_CENTER % triple(found))
    if post.trial:
        lines.append(messages.TRIAL_BEGUN % (post.trial["label"], counted(post.trial["days"], "day")))
    request.reply(*lines)
    request.crew.hand_over(post, lambda: jobs.run_day(post, "start"), request.caller)
    return []


def _split(words):
    # type: (List[str]) -> Tuple[List[str], Dict[str, str]]
    """The options are read from the end, because a world's name can be several words."""
    options = {}  # type: Dict[str, str]
    while True:
        if len(words) > 1 and words[-2].lower() in _KEYWORDS and words[-2].lower() not in options:
            options[words[-2].lower()], words = words[-1], words[:-2]
        elif words and words[-1].lower() == "near":
            options["near"], words = "", words[:-1]
        else:
            return list(words), options


def _check(options):
    # type: (Dict[str, str]) -> None
    for key in ("name", "label"):
        if key in options and not is_name(options[key]):
            raise BadInput(messages.BAD_WORD % (plain(options[key], 50), key, NAME_RULE))
    if options.get("name", "").lower() in _RESERVED or NUMBER.match(options.get("name", "")):
        raise BadInput(messages.RESERVED_NAME % options["name"])
    if "days" in options and not re.match(r"([1-9][0-9]{0,4}|100000)\Z", options["days"]):
        raise BadInput(messages.BAD_DAYS % plain(options["days"], 20))
    if "label" in options and "days" not in options:
        raise BadInput(messages.LABEL_NEEDS_DAYS)


def _trial(options, post):
    # type: (Dict[str, str], Post) -> Optional[Record]
    return {"days": int(options["days"]), "label": options.get("label", post.name)} if "days" in options else None


def _place(request, words):
    # type: (Request, List[str]) -> Tuple[Json, Position]
    if len(words) >= 4:
        name, position = " ".join(words[:-3]), request.position(words[-3:])
    elif "world" in request.event:
        name = request.event["world"]
        position = request.position(words) if words else block_of(request.event["position"])
    else:
        raise BadInput(messages.NAME_THE_PLACE)
    worlds = request.crew.server.worlds()
    world = next((it for it in worlds if name.lower() in (it["id"], it["name"].lower(), it["key"])), None)
    if world is None:
        raise BadInput(messages.NO_SUCH_WORLD % (plain(name, 40), ", ".join(it["name"] for it in worlds)))
    if world["fixed_time"]:
        raise BadInput(messages.NO_DAWNS % world["name"])
    return world, position


def _search(keeper, world, place):
    # type: (Keeper, Json, Position) -> Position
    site = keeper.server.open("search", world["id"], Box.around(place, REACH, REACH))
    try:
        center = find_village(site)
    finally:
        site.close()
    if center is None:
        raise BadInput(messages.NOTHING_IN_REACH % (REACH, triple(place)))
    return center


def _adopt(request, world, center, name):
    # type: (Request, Json, Position, Optional[str]) -> Tuple[Post, Setup]
    """The same center is the same village, with its history. So is the same name, if the center is in its box."""
    keeper = request.keeper
    namesake = keeper.named(name or "")
    post = next((it for it in keeper.posts if (it.world_id, it.center) == (world["id"], center)), namesake)
    name = name or (post.name if post else _usual_name(keeper, world, center))
    setup = request.crew.setup_for(name, request.caller)
    if namesake and not (
        post is namesake and post.world_id == world["id"] and post.box(setup.settings).contains(center)
    ):
        raise BadInput(messages.NAME_TAKEN % (namesake.name, triple(namesake.center), namesake.world_name))
    wanted = Post(new_folder(keeper.folder, name), name, world["id"], world["name"], center)
    keeper.require_room(world["id"], wanted.box(setup.settings), but=post if post and post.center != center else None)
    if post is None:
        return wanted, setup
    if post.is_watched:
        keeper.close(post)
    keeper.wind_down(post)
    post.name, post.center = name, center
    return post, setup


def _usual_name(keeper, world, center):
    # type: (Keeper, Json, Position) -> str
    stem = "%s_%d_%d" % ("".join(it if is_name(it) else "_" for it in world["name"][:18]), center[0], center[2])
    names = (stem + ("_%d" % copy if copy > 1 else "") for copy in itertools.count(1))
    return next(name for name in names if not keeper.named(name))
