"""The verbs that give the page: live, or as one file."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
from typing import List, Tuple

from utilityagent.messages import web
from utilityagent.messages.colors import GOOD, colored
from utilityagent.page import write_report
from utilityagent.server.bridge import CONSOLE
from utilityagent.server.verbs.request import Request
from utilityagent.server.verbs.verb import verb
from utilityagent.util.text import counted, lowered, number

_REPORT = "report.html"


@verb("web", "[revoke]", "Give you a link to the live page, or end your links.")
def web_link(request):
    # type: (Request) -> List[str]
    service, words = request.workers.web, [lowered(word) for word in request.words]
    if not words:
        return service.link_for(request.caller)
    if words != ["revoke"]:
        raise request.misuse()
    if request.caller == CONSOLE:
        return [web.ALL_REVOKED % counted(service.links.revoke(), "link")]
    return [web.REVOKED % counted(service.links.revoke(request.caller), "link")]


@verb("report", "[<village>]", "Write the page as one file, which needs no open port.")
def report(request):
    # type: (Request) -> List[str]
    registry = request.registry
    villages = [request.village()] if request.words or not registry.villages else registry.villages
    folders = [(adopted.name, adopted.folder) for adopted in villages]
    path = os.path.join(registry.server.folder, _REPORT)
    request.reply(web.WRITING % counted(len(folders), "village"))
    request.workers.send_to("report", lambda: _write(folders, path), request.caller)
    return []


def _write(folders, path):
    # type: (List[Tuple[str, str]], str) -> List[str]
    write_report(folders, path)
    return [colored(GOOD, web.WRITTEN % (_REPORT, number(os.path.getsize(path) / 1e6, 1)))]


VERBS = [web_link, report]
