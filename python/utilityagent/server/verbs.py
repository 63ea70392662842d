"""The verbs of /utilityagent. They run on the control thread, and hand anything slow to the village's worker."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Callable, List, Tuple

import attr

from utilityagent.errors import BadInput
from utilityagent.finding import REACH, find_village
from utilityagent.geometry import Box, Position, block_of, distance
from utilityagent.receipts import day_receipt
from utilityagent.server.bridge import Json
from utilityagent.server.keeper import Keeper, Post
from utilityagent.text import counted, number, plain, suggestion, triple

_NUMBER = re.compile(r"-?[0-9]{1,8}([.][0-9]*)?\Z")


_OFF_CENTER = 8


@attr.s
class Request(object):
    keeper = attr.ib()  # type: Keeper
    event = attr.ib()  # type: Json
    words = attr.ib()  # type: List[str]
    usage = attr.ib()  # type: str

    def misuse(self):
        # type: () -> BadInput
        return BadInput("Usage: /utilityagent " + self.usage)

    def reply(self, *lines):
        # type: (str) -> None
        self.keeper.server.reply(self.event["caller"], list(lines))

    def post(self, takes_words=False):
        # type: (bool) -> Post
        """The village named by the last word, or else the obvious one."""
        named = self.keeper.named(self.words[-1]) if self.words else None
        self.words = self.words[:-1] if named else self.words
        if self.words and not takes_words:
            raise self.misuse()
        return named or self.keeper.choose(self.event.get("world"), self.event.get("position"))

    def position(self, words):
        # type: (List[str]) -> Position
        if len(words) != 3 or not all(_NUMBER.match(word) for word in words):
            raise self.misuse()
        return block_of([float(word) for word in words])

    def hand_over(self, post, job, **details):
        # type: (Post, str, Any) -> None
        """A village that is not running is opened for just this job."""
        is_visit = not post.is_watched
        if is_visit:
            self.keeper.open(post, self.keeper.settings())
        elif post.site.is_busy():
            self.reply("%s is busy. This will run when it has finished." % post.name)
        post.site.submit(dict(details, type=job, village=post.name, caller=self.event["caller"], then_close=is_visit))


@attr.s(frozen=True)
class Verb(object):
    name = attr.ib()  # type: str
    arguments = attr.ib()  # type: str
    summary = attr.ib()  # type: str
    run = attr.ib()  # type: Callable[[Request], None]


def _start(request):
    # type: (Request) -> None
    keeper, settings = request.keeper, request.keeper.settings(will_plan=True)
    is_near = request.words[-1:] == ["near"]
    words = request.words[:-1] if is_near else request.words
    world, place = _place(request, words)
    if world["fixed_time"]:
        raise BadInput("%s has no dawns, so the agent would never wake there." % world["name"])
    found = _search(keeper, world, place)
    post = keeper.adopt(world, place if words and not is_near else found)
    keeper.start(post, settings)
    request.reply(
        "Adopted the village at %s in %s, as %s." % (triple(post.center), post.world_name, post.name),
        "Its box is %s, and its chunks stay loaded. Running a day now." % post.site.box.describe(),
    )
    if distance(found, post.center) > _OFF_CENTER:
        request.reply("The village's own middle is at %s. To center on that, stop, and add `near`." % triple(found))
    request.hand_over(post, "start")


def _place(request, words):
    # type: (Request, List[str]) -> Tuple[Json, Position]
    worlds = request.keeper.server.worlds()
    if len(words) >= 4:
        name, position = " ".join(words[:-3]), request.position(words[-3:])
    elif "world" in request.event:
        name, position = (
            request.event["world"],
            request.position(words) if words else block_of(request.event["position"]),
        )
    else:
        raise BadInput("From the console, name the place: utilityagent start <world> <x> <y> <z>")
    for world in worlds:
        if name.lower() in (world["id"], world["name"].lower(), world["key"]):
            return world, position
    raise BadInput(
        "There is no world called %s. The worlds: %s." % (plain(name, 40), ", ".join(it["name"] for it in worlds))
    )


def _search(keeper, world, place):
    # type: (Keeper, Json, Position) -> Position
    site = keeper.server.open("search", world["id"], Box.around(place, REACH, REACH))
    try:
        center = find_village(site)
    finally:
        site.close()
    if center is None:
        raise BadInput(
            "No village is in reach: there is no bell or villager within %d blocks of %s. Move closer, or place a "
            "bell there." % (REACH, triple(place))
        )
    return center


def _running(request):
    # type: (Request) -> Post
    post = request.post()
    if not post.is_watched:
        raise BadInput("%s is not running. Type /utilityagent start." % post.name)
    return post


def _stop(request):
    # type: (Request) -> None
    post = request.post()
    if not post.running and not post.is_open:
        raise BadInput("%s is not running." % post.name)
    request.keeper.stop(post)
    request.reply("Stopped %s. Its history and undo are kept." % post.name)


def _now(request):
    # type: (Request) -> None
    post = _running(request)
    if post.site.is_busy():
        raise BadInput("%s is in the middle of a day. Try again when it has finished." % post.name)
    request.reply("Running a day now.")
    request.hand_over(post, "now")


def _status(request):
    # type: (Request) -> None
    for post in [request.post()] if request.words or not request.keeper.posts else request.keeper.posts:
        where = "%s, at %s in %s" % (post.name, triple(post.center), post.world_name)
        if not post.is_watched:
            request.reply("%s: stopped." % where)
            continue
        village = post.village
        days = [day for day in village.memory.recent if day.end or day.is_waiting]
        minutes = 20 - post.site.clock()["full_time"] % 24000 // 1200
        doing = (village.activity or "working") if post.site.is_busy() else "idle; the next dawn is in %d min" % minutes
        lines = ["%s: %s." % (where, doing), "Its box is %s." % post.site.box.describe()]
        if village.settings["costs.enabled"]:
            lines.append("Its balance is %s points." % number(village.memory.holdings.balance))
        if days and days[-1].player_near is False:
            lines.append("No player was near at the last dawn. An unwatched village barely lives.")
        request.reply(*(lines + (day_receipt(days[-1]) if days else [])))


def _reload(request):
    # type: (Request) -> None
    if request.words:
        raise request.misuse()
    try:
        settings = request.keeper.check_for_reload()
    except BadInput as problem:
        raise BadInput("%s Nothing was reloaded." % problem)
    faults = request.keeper.restart(settings)
    running = counted(sum(fault is None for fault in faults.values()), "running village")
    request.reply("Reloaded the settings, prompts and extensions, for %s." % running)
    request.reply(*["%s could not start again: %s" % pair for pair in sorted(faults.items()) if pair[1]])


def _undo(request):
    # type: (Request) -> None
    post = request.post(takes_words=True)
    if request.words == ["pressure"]:
        request.hand_over(post, "undo", pressure=True)
        return
    asked = re.match(r"(?:(day )?([1-9][0-9]{0,8}))?\Z", " ".join(request.words))
    if not asked:
        raise request.misuse()
    figure = int(asked.group(2) or 1)
    request.hand_over(post, "undo", day=figure if asked.group(1) else None, count=figure)


def _why(request):
    # type: (Request) -> None
    post = request.post(takes_words=True)
    if not request.words and "looking_at" not in request.event:
        raise BadInput("Look at a block, or name one: /utilityagent why <x> <y> <z>")
    request.hand_over(
        post, "why", position=request.position(request.words) if request.words else request.event["looking_at"]
    )


def _help(request):
    # type: (Request) -> None
    lines = ["/utilityagent %s: %s" % (" ".join([verb.name, verb.arguments]).strip(), verb.summary) for verb in VERBS]
    request.reply(*(lines + ["Settings are in plugins/UtilityAgent/config.yml."]))


VERBS = (
    Verb("start", "[<world> <x> <y> <z>] [near]", "adopt the village here, and run a day", _start),
    Verb("stop", "[village]", "stop acting, and let its chunks unload", _stop),
    Verb("status", "[village]", "what the agent is doing, and its last day", _status),
    Verb("now", "[village]", "run a day without waiting for dawn", _now),
    Verb(
        "approve",
        "[village]",
        "run the day that is waiting",
        lambda request: request.hand_over(_running(request), "approve"),
    ),
    Verb(
        "reject",
        "[village]",
        "drop the day that is waiting",
        lambda request: request.hand_over(_running(request), "reject"),
    ),
    Verb(
        "undo", "[<count> | day <number> | pressure] [village]", "take back the last day, the last few, or one", _undo
    ),
    Verb("why", "[<x> <y> <z>] [village]", "which day and plan changed the block that you look at", _why),
    Verb("reload", "", "read the settings, prompts and extensions again", _reload),
    Verb("help", "", "this list", _help),
)


def run_verb(keeper, event):
    # type: (Keeper, Json) -> None
    words = [word for word in event["words"] if word] or ["help"]
    verb = next((verb for verb in VERBS if verb.name == words[0].lower()), None)
    if verb is None:
        hint = suggestion(words[0], [verb.name for verb in VERBS])
        raise BadInput("There is no verb called %s.%s Try /utilityagent help." % (plain(words[0], 40), hint))
    verb.run(Request(keeper, event, words[1:], "%s %s" % (verb.name, verb.arguments)))
