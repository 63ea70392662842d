"""`reload`."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List

from utilityagent.messages import chat
from utilityagent.messages.colors import GOOD, colored
from utilityagent.server.refresh import put_in_force
from utilityagent.server.verbs.control import try_again
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.errors import BadInput
from utilityagent.util.text import counted


@verb("reload", "", "Read the settings, prompts and extensions again.")
def reload_all(request):
    # type: (Request) -> List[str]
    registry = request.registry
    if request.words:
        raise request.misuse()
    registry.config.update(registry.check)
    if registry.config.fault:
        raise BadInput(chat.NOT_RELOADED % registry.config.fault)
    notes, villages = put_in_force(request.workers), [adopted for adopted in registry.villages if adopted.is_watched]
    request.reply(colored(GOOD, chat.RELOADED % counted(len(villages), "running village")), *notes)
    try_again(request, villages)
    return []


VERBS = [reload_all]
