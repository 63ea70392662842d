"""The verbs that any player may use, and the one by which an admin oversees their petitions.

A village's name often holds its coordinates, and a fault names the server's files. So a player is told neither.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

import time
from typing import List, Optional, Tuple

from utilityagent.config import Settings
from utilityagent.journal.checkpoint import remember
from utilityagent.journal.file import JournalFile
from utilityagent.messages import chat
from utilityagent.messages.colors import BAD, GOOD, HEADING, QUIET, button, colored, joined
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import CONSOLE
from utilityagent.server.players import chronicle as story
from utilityagent.server.players import words
from utilityagent.server.players.neighborhood import surroundings, why_no_petitions
from utilityagent.server.players.petitions import LONGEST, Petition
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.geometry import distance
from utilityagent.util.text import counted, lowered, plain

_BOOKS = "books"
"""A lane of their own, so that no player can keep an admin waiting for `history`."""


@verb("ask", "<wish>", "Leave the village's agent a petition.", "players.petitions")
def ask(request):
    # type: (Request) -> List[str]
    adopted, wish = _village(request)[0], request.wish(LONGEST)
    mine, why_not = adopted.petitions.of(request.caller), why_no_petitions(adopted)
    if why_not:
        raise BadInput(words.TAKES_NO_PETITIONS + why_not * request.is_from_staff)
    if not wish:
        return [words.ALREADY_ASKED % mine.text if mine else words.HOW_TO_ASK]
    petition = adopted.petitions.add(request.caller, request.event.caller_name, wish, time.time())
    adopted.save()
    request.workers.run(lambda: [_listed(adopted, petition)], adopted=adopted)
    return [colored(GOOD, words.TAKEN % wish)]


@verb("petitions", "[remove <number> | clear] [<village>]", "List the players' petitions, or remove some.")
def petitions(request):
    # type: (Request) -> List[str]
    adopted, typed = request.village(takes_words=True), [lowered(word) for word in request.words]
    chosen = adopted.petitions.open
    if not typed:
        why_not = why_no_petitions(adopted)
        lines = [_listed(adopted, it) for it in chosen] or [words.NO_PETITIONS % adopted.name]
        return lines + [colored(QUIET, words.TAKES_NO_PETITIONS + why_not)] * bool(why_not)
    if len(typed) == 2 and typed[0] == "remove":
        chosen = [it for it in chosen if "%d" % it.number == typed[1].rstrip(".")]
        if not chosen:
            raise BadInput(words.NO_SUCH_PETITION % (adopted.name, plain(typed[1], 20)))
    elif typed != ["clear"]:
        raise request.misuse()
    adopted.petitions.close(chosen, words.WITHDRAWN, request.registry.letters.tell)
    adopted.save()
    days = sorted({it.day for it in chosen if it.day})
    return [words.PETITIONS_REMOVED % counted(len(chosen), "petition")] + [words.ALREADY_READ % it for it in days]


def _listed(adopted, petition):
    # type: (AdoptedVillage, Petition) -> str
    return joined(
        words.PETITION % (petition.number, petition.name, petition.text),
        colored(QUIET, words.BEING_WEIGHED % petition.day) if petition.day else "",
        button(BAD, "Remove", "petitions remove %d %s" % (petition.number, adopted.name)),
    )


@verb("chronicle", "[day <number>] [<village>]", "Read the village's story.", "players.chronicle")
def chronicle(request):
    # type: (Request) -> List[str]
    named = request.registry.named(request.words[-1]) if request.words else None
    request.words = request.words[:-1] if named else request.words
    day = request.day_or_count(1)[0]
    if request.words and not day:
        raise request.misuse()
    adopted, settings = _village(request, named)
    workers, readers = request.workers, request.workers.readers
    if not settings.players.chronicle:
        raise BadInput(words.NO_CHRONICLE)
    if request.caller in readers:
        return [words.CHRONICLE_COMING]

    def write():
        # type: () -> List[str]
        try:
            return _open_chronicle(request, adopted, day)
        finally:
            readers.discard(request.caller)

    readers.add(request.caller)
    workers.send_to(_BOOKS, write, request.caller)
    return []


def _open_chronicle(request, adopted, day):
    # type: (Request, AdoptedVillage, Optional[int]) -> List[str]
    server, journal = request.workers.server, JournalFile(adopted.folder)
    try:
        latest = (adopted.village.memory if adopted.is_watched else remember(journal)).day_count
        days = story.days_until(journal, day or latest) if 0 < (day or latest) <= latest else []
    except BadInput as fault:
        if request.is_from_staff:
            raise
        server.warn("%s" % fault)
        raise BadInput(words.CHRONICLE_UNREADABLE)
    if not days:
        raise BadInput(chat.NO_SUCH_DAY % day if day else words.NO_STORY_YET)
    if request.caller == CONSOLE:
        return [joined(colored(HEADING, it.date + ":"), it.text) for it in reversed(story.entries(days))]
    may_ask = "ask" in request.event.permitted and not why_no_petitions(adopted)
    server.players.open_book(request.caller, story.book(adopted.name, days, may_ask))
    return []


def _village(request, named=None):
    # type: (Request, Optional[AdoptedVillage]) -> Tuple[AdoptedVillage, Settings]
    """Unless one is named, that which the player is in or near."""
    registry, place = request.registry, request.event.position
    try:
        snapshot = registry.config.in_force()
    except BadInput:
        if request.is_from_staff:
            raise
        raise BadInput(words.NO_VILLAGE_HERE)
    if named or not place:
        adopted = named or request.obvious_village()
        return adopted, snapshot.settings(adopted.names)
    here = [it for it in registry.villages if it.world_id == request.event.world]
    for adopted in sorted(here, key=lambda it: (not it.should_run, distance(it.center, place or ()))):
        settings = snapshot.settings(adopted.names)
        if surroundings(adopted, settings).contains(place):
            return adopted, settings
    raise BadInput(words.NO_VILLAGE_HERE)


VERBS = [petitions, ask, chronicle]
