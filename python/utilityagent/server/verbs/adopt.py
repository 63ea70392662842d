"""`adopt`: whether villages are taken in as players come upon them."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import List

from utilityagent.messages import adoption as said
from utilityagent.messages.chat import APPROVAL_OFF, APPROVAL_ON
from utilityagent.messages.colors import GOOD, colored
from utilityagent.server.adoption.mandate import Mandate
from utilityagent.server.registry import Registry
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted, lowered, plain

_HIGHEST_LIMIT = 1000


@verb("adopt", "[on <limit> | off]", "Take in each village as players come upon it, up to a limit.")
def adopt(request):
    # type: (Request) -> List[str]
    server, words = request.workers.server, [lowered(word) for word in request.words]
    if not words:
        return [adoption_line(request.registry)]
    if words != ["off"] and (words[0] != "on" or len(words) > 2):
        raise request.misuse()
    mandate = Mandate.load(server.folder)
    if words == ["off"]:
        mandate.is_on = False
        mandate.save()
        for adopted in [it for it in request.registry.villages if it.is_found and it.is_watched]:
            request.registry.close(adopted)
        return [said.TURNED_OFF]
    mandate.is_on, mandate.limit = True, _limit(request.words[1]) if words[1:] else mandate.limit
    settings = request.workers.setup_for([""]).settings
    mandate.save()
    server.keep_lookout(True)
    return [colored(GOOD, said.TURNED_ON % mandate.limit), APPROVAL_ON if settings.agent.approval else APPROVAL_OFF]


def adoption_line(registry):
    # type: (Registry) -> str
    mandate = Mandate.load(registry.server.folder)
    found = [it for it in registry.villages if it.is_found and it.running]
    if not mandate.is_on:
        return said.IS_OFF % counted(len(found), "village")
    return said.IS_ON % (len(found), mandate.limit, sum(it.is_watched for it in found))


def _limit(word):
    # type: (str) -> int
    if not re.match(r"[0-9]{1,4}\Z", word) or int(word) > _HIGHEST_LIMIT:
        raise BadInput(said.BAD_LIMIT % (_HIGHEST_LIMIT, plain(word, 20)))
    return int(word)


VERBS = [adopt]
