"""The agent on a Paper server: the admin's verbs, and the bridge to the Java host. It runs only on Jython."""

from __future__ import absolute_import, division, print_function, unicode_literals

import sys
from typing import Any


def attach(host):
    # type: (Any) -> None
    """Slow, so call it off the main thread. The host is what the plugin's `host()` returns."""
    # Importing ssl would add a security provider to the whole server, for good. HTTPS goes through Java instead.
    sys.modules.setdefault(str("ssl"), None)  # type: ignore[arg-type]

    from utilityagent.server.events import Events

    host.attach(Events(host).handle)
