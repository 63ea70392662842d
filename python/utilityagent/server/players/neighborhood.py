"""The players around a village: which village is theirs, whether it takes their wishes, and what they hear of a day."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.config import Settings
from utilityagent.journal.days import Day
from utilityagent.messages.colors import HEADING, QUIET, button, colored, joined
from utilityagent.messages.tidings import title_of, what_it_did
from utilityagent.planning.prompt.wishes import Wishes
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.bridge import ServerHost
from utilityagent.server.players import words
from utilityagent.server.players.letters import Letters
from utilityagent.util.geometry import Box

NEWS = "utilityagent.news"
_CHRONICLE = "utilityagent.chronicle"
_NEAR = 32


def surroundings(adopted, settings):
    # type: (AdoptedVillage, Settings) -> Box
    return adopted.box(settings).grown(_NEAR, _NEAR)


def why_no_petitions(adopted):
    # type: (AdoptedVillage) -> str
    """For an admin. It is empty if the village takes them."""
    setup = adopted.setup
    if not (adopted.should_run and setup):
        return words.BECAUSE_STOPPED
    if not setup.settings.players.petitions:
        return words.BECAUSE_OFF
    return words.BECAUSE_TRIAL if adopted.trial else "" if setup.planner.uses_model else words.BECAUSE_NO_MODEL


def wishes_for_a_preview(adopted):
    # type: (AdoptedVillage) -> Wishes
    unread = [] if why_no_petitions(adopted) else adopted.petitions.unread(adopted.village.memory.day_count + 1)
    return Wishes(adopted.wish, [it.text for it in unread])


def wishes_for_the_day(adopted):
    # type: (AdoptedVillage) -> Wishes
    """Save the village before that day begins."""
    day = adopted.village.memory.day_count + 1
    return Wishes(adopted.wish, [] if why_no_petitions(adopted) else adopted.petitions.offer(day))


def answer_petitions(adopted, letters):
    # type: (AdoptedVillage, Letters) -> List[str]
    """On the village's worker, between two jobs."""
    petitions, memory = adopted.petitions, adopted.village.memory
    has_changed = petitions.answer(memory.recent, letters.tell)
    is_refusing = why_no_petitions(adopted) not in ("", words.BECAUSE_STOPPED)
    unwanted = petitions.unread(memory.day_count + 1) if is_refusing else []
    petitions.close(unwanted, words.NO_LONGER_TAKEN, letters.tell)
    if has_changed or unwanted:
        adopted.save()
    return []


def tell_of_the_day(server, adopted, day):
    # type: (ServerHost, AdoptedVillage, Day) -> List[str]
    settings = adopted.village.settings
    if settings.players.dawn_line:
        line = joined(colored(HEADING, "Day %d in %s:" % (day.number, title_of(adopted.name))), what_it_did(day))
        book = button(QUIET, "Chronicle", "chronicle " + adopted.name) if settings.players.chronicle else ""
        near = server.players.around(adopted.world_id, surroundings(adopted, settings), [NEWS, _CHRONICLE])
        for player in sorted(it for it in near if NEWS in near[it]):
            server.players.tell(player, [joined(line, book if _CHRONICLE in near[player] else "")])
    return []
