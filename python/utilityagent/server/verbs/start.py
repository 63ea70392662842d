"""`start`: which village is meant, what it is called, and whether this is a trial."""

from __future__ import absolute_import, division, print_function, unicode_literals

import itertools
import re
from typing import Dict, List, Optional, Tuple

from utilityagent.journal.parts import Trial
from utilityagent.messages import chat
from utilityagent.messages.colors import GOOD, colored
from utilityagent.planning.setup import Setup
from utilityagent.server import jobs
from utilityagent.server.adopted import AdoptedVillage, new_folder
from utilityagent.server.claim_notice import claim_lines
from utilityagent.server.notices import WorldInfo
from utilityagent.server.registry import Registry
from utilityagent.server.verbs.request import NUMBER, Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import Box, Position, block_of, distance
from utilityagent.util.text import NAME_RULE, counted, is_name, lowered, plain, triple
from utilityagent.world.village_finder import REACH, find_village

_OFF_CENTER = 8
_KEYWORDS = ("name", "days", "label")
_RESERVED = _KEYWORDS + ("near", "day", "pressure", "all", "confirm")


@verb(
    "start",
    "[<world> <x> <y> <z>] [near] [name <village>] [days <number>] [label <word>]",
    "Adopt the village here, and run a day.",
)
def start(request):
    # type: (Request) -> List[str]
    registry = request.registry
    words, options = _split(request.words)
    if len(words) == 1 and registry.named(words[0]):
        options["name"] = words.pop()
    namesake = registry.named(options.get("name", ""))
    _check(options, is_new_name=not namesake)
    if namesake and not words and "near" not in options:
        adopted, found = namesake, namesake.center
        registry.require_room(adopted.world_id, Box.holding([adopted.center]))
        setup = request.workers.setup_for(adopted.names)
    else:
        world, place = _place(request, words)
        found = _search(registry, world, place)
        adopted, setup = _adopt(
            request, world, place if words and "near" not in options else found, options.get("name")
        )
    lines = [chat.TRIAL_ABANDONED % adopted.trial.label] if adopted.trial else []
    with adopted.noting_faults():
        registry.start(adopted, setup, _trial(options, adopted))
    lines.append(colored(GOOD, chat.ADOPTED % (triple(adopted.center), adopted.world_name, adopted.name)))
    lines.append(chat.ITS_BOX_IS_HELD % adopted.host.box.describe())
    if distance(found, adopted.center) > _OFF_CENTER:
        lines.append(chat.OFF_CENTER % triple(found))
    if adopted.trial:
        lines.append(chat.TRIAL_BEGUN % (adopted.trial.label, counted(adopted.trial.days, "day")))
    request.reply(*lines + claim_lines(adopted))
    request.workers.hand_over(adopted, lambda: jobs.live_a_day(adopted, "start"), request.caller)
    return []


def village_to_preview(request):
    # type: (Request) -> AdoptedVillage
    """A known village, or else the one that `start` would adopt here, of which nothing is then saved."""
    registry, event = request.registry, request.event
    words, options = _split(request.words)
    is_elsewhere = event.position and not words and not registry.around(event.world, event.position)
    if registry.villages and len(words) < 3 and not is_elsewhere:
        return request.village()
    try:
        world, place = _place(request, words)
        found = _search(registry, world, place)
    except BadInput:
        if words or not registry.villages:
            raise
        return request.village()
    center = place if words and "near" not in options else found
    known = next((it for it in registry.villages if (it.world_id, it.center) == (world.id, center)), None)
    name = usual_name(registry, world, center)
    return known or AdoptedVillage(name, world.id, world.name, center, new_folder(registry.folder, name))


def _split(words):
    # type: (List[str]) -> Tuple[List[str], Dict[str, str]]
    """The options are read from the end, because a world's name can be several words."""
    options = {}  # type: Dict[str, str]
    while True:
        if len(words) > 1 and lowered(words[-2]) in _KEYWORDS and lowered(words[-2]) not in options:
            options[lowered(words[-2])], words = words[-1], words[:-2]
        elif words and lowered(words[-1]) == "near":
            options["near"], words = "", words[:-1]
        else:
            return list(words), options


def _check(options, is_new_name):
    # type: (Dict[str, str], bool) -> None
    for key in ("name", "label"):
        if key in options and not is_name(options[key]):
            raise BadInput(chat.BAD_WORD % (plain(options[key], 50), key, NAME_RULE))
    if is_new_name and (lowered(options.get("name", "")) in _RESERVED or NUMBER.match(options.get("name", ""))):
        raise BadInput(chat.RESERVED_NAME % options["name"])
    if "days" in options and not re.match(r"([1-9][0-9]{0,4}|100000)\Z", options["days"]):
        raise BadInput(chat.BAD_DAYS % plain(options["days"], 20))
    if "label" in options and "days" not in options:
        raise BadInput(chat.LABEL_NEEDS_DAYS)


def _trial(options, adopted):
    # type: (Dict[str, str], AdoptedVillage) -> Optional[Trial]
    return Trial(int(options["days"]), options.get("label", adopted.name)) if "days" in options else None


def _place(request, words):
    # type: (Request, List[str]) -> Tuple[WorldInfo, Position]
    if len(words) >= 4:
        name, position = " ".join(words[:-3]), request.position(words[-3:])
    elif request.event.world and request.event.position:
        name = request.event.world
        position = request.position(words) if words else block_of(request.event.position)
    else:
        raise BadInput(chat.NAME_THE_PLACE)
    worlds = request.workers.server.describe().worlds
    world = next((it for it in worlds if lowered(name) in (it.id, lowered(it.name), it.key)), None)
    if world is None:
        raise BadInput(chat.NO_SUCH_WORLD % (plain(name, 40), ", ".join(it.name for it in worlds)))
    if world.fixed_time:
        raise BadInput(chat.NO_DAWNS % world.name)
    return world, position


def _search(registry, world, place):
    # type: (Registry, WorldInfo, Position) -> Position
    host = registry.server.open("search", world.id, Box.around(place, REACH, REACH))
    try:
        center = find_village(host)
    finally:
        host.close()
    if center is None:
        raise BadInput(chat.NOTHING_IN_REACH % (REACH, triple(place)))
    return center


def _adopt(request, world, center, name):
    # type: (Request, WorldInfo, Position, Optional[str]) -> Tuple[AdoptedVillage, Setup]
    """The same center is the same village, with its history. So is the same name, if the center is in its box."""
    registry = request.registry
    namesake = registry.named(name or "")
    adopted = next((it for it in registry.villages if (it.world_id, it.center) == (world.id, center)), namesake)
    if adopted is None and registry.config.is_falling_back:  # The faulty edit may be the one that asks for approval.
        raise BadInput(chat.NO_NEW_VILLAGE)
    name = name or (adopted.name if adopted else usual_name(registry, world, center))
    earlier = [it for it in (adopted.names if adopted else []) if lowered(it) != lowered(name)]
    setup = request.workers.setup_for(earlier + [name])
    if namesake and not (
        adopted is namesake and adopted.world_id == world.id and adopted.box(setup.settings).contains(center)
    ):
        raise BadInput(chat.NAME_TAKEN % (namesake.name, triple(namesake.center), namesake.world_name))
    wanted = AdoptedVillage(name, world.id, world.name, center, new_folder(registry.folder, name))
    registry.require_room(
        world.id, wanted.box(setup.settings), but=adopted if adopted and adopted.center != center else None
    )
    if adopted is None:
        return wanted, setup
    if adopted.is_watched:
        registry.close(adopted)
    registry.wind_down(adopted)
    kept = [it for it in earlier if lowered(it) in registry.config.in_force().names()]
    if kept and adopted.name != name:
        request.reply(chat.SETTINGS_FOLLOW % (name, " and ".join(kept)))
    adopted.name, adopted.former_names, adopted.center = name, earlier, center
    return adopted, setup


def usual_name(registry, world, center):
    # type: (Registry, WorldInfo, Position) -> str
    stem = "%s_%d_%d" % ("".join(it if is_name(it) else "_" for it in world.name[:18]), center[0], center[2])
    names = (stem + ("_%d" % copy if copy > 1 else "") for copy in itertools.count(1))
    return next(name for name in names if not registry.named(name))


VERBS = [start]
