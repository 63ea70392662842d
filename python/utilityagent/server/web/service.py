"""Keeps the listener as the settings in force would have it. Control lane only."""

from __future__ import absolute_import, division, print_function, unicode_literals

import time
from typing import Callable, List, Optional, Tuple

from utilityagent.config.settings import WebSettings
from utilityagent.messages import web
from utilityagent.messages.colors import BAD, QUIET, WARNING, colored, link
from utilityagent.server.notices import Notice
from utilityagent.server.registry import Registry
from utilityagent.server.web.gate import Gate
from utilityagent.server.web.host import WebHost
from utilityagent.server.web.links import HOURS, Links
from utilityagent.server.web.site import Site
from utilityagent.util.errors import BadInput, HostFault


class WebService(object):
    """Turning it off ends every link. Moving it to another port or address does not."""

    def __init__(self, registry, on_command):
        # type: (Registry, Callable[[Notice], None]) -> None
        self._registry, self._on_command = registry, on_command
        self._host = WebHost(registry.server.web(), registry.server.enter_thread)
        self.links = Links(self._host, time.time)
        self._site = None  # type: Optional[Site]
        self._asked = None  # type: Optional[Tuple[str, int]]
        """The address and port that the settings gave for the present listener."""
        self._port = 0

    def follow_settings(self):
        # type: () -> List[str]
        """Gives what the admins should know."""
        try:
            settings = self._settings()
        except BadInput:
            return []  # No settings are in force, and the admins have been told why.
        try:
            return self._listen(settings)[1] if settings.enabled else self._close()
        except BadInput as problem:
            return [colored(BAD, "%s" % problem)]

    def link_for(self, caller):
        # type: (str) -> List[str]
        settings = self._settings()
        if not settings.enabled:
            raise BadInput(web.IS_OFF)
        gate, _ = self._listen(settings)  # The port may have come free since.
        url = "%s#key=%s" % (gate.url(self._port), self.links.issue(caller))
        lines = [web.YOUR_LINK % HOURS, link(url)]
        if not settings.url and (gate.is_on_loopback or gate.is_on_every_address):
            lines.append(colored(QUIET, web.ONLY_HERE if gate.is_on_loopback else web.NAME_THE_SERVER))
        if not (gate.is_on_loopback or url.startswith("https:")):
            lines.append(colored(WARNING, web.UNENCRYPTED))
        return lines

    def _settings(self):
        # type: () -> WebSettings
        return self._registry.config.in_force().settings([]).web

    def _listen(self, settings):
        # type: (WebSettings) -> Tuple[Gate, List[str]]
        gate, registry, asked = Gate(settings), self._registry, (settings.address, settings.port)
        self._site = self._site or Site(
            registry.server, gate, self.links, registry.villages, self._on_command, time.time
        )
        self._site.gate = gate
        if asked == self._asked:
            return gate, []
        self._asked = None
        try:
            self._port = self._host.listen(settings.address, settings.port, self._site.answer)
        except HostFault as fault:
            raise BadInput(web.CANNOT_LISTEN % (settings.address, settings.port, fault))
        self._asked = asked
        return gate, [web.LISTENING % (settings.address, self._port)]

    def _close(self):
        # type: () -> List[str]
        if not self._site:
            return []
        self._host.close()
        self.links.revoke()
        self._site = self._asked = None
        return [web.CLOSED]
