"""Runs UtilityAgent in PySpigot's Jython. It needs the plugin too, with `runtime: pyspigot` in its config.yml."""

from __future__ import absolute_import, division, print_function, unicode_literals

import sys

from org.bukkit import Bukkit
from org.python.core import Py

if False:  # Jython has no typing until our libraries are on the path.
    from typing import Any

VERSION = "@version@"


def attach_agent(host):
    # type: (Any) -> None
    """Takes seconds, so the plugin calls it on a thread of its own."""
    Py.setSystemState(sys)  # A thread begins in a state that all scripts share, which lacks our path.
    from utilityagent.server import attach

    attach(host)


def plugin():
    # type: () -> Any
    return Bukkit.getPluginManager().getPlugin("UtilityAgent")


def on_load(script):
    # type: (Any) -> None
    # First, so that other versions of our libraries in python-libs/ are passed over.
    sys.path.insert(0, Py.fileSystemEncode(script.getPath().resolve("python.zip").toString()))
    refusal = plugin().loadProject(VERSION, attach_agent)
    if refusal:
        script.getLogger().error(refusal)
        sys.exit(1)


def on_unload():
    # type: () -> None
    plugin().unloadProject()


# After 0.9.1 the hooks are marked, and functions named start and stop are called too, with a warning.
try:
    from decorators import script as hooks
except ImportError:
    start, stop = on_load, on_unload
else:
    hooks.start(on_load)
    hooks.stop(on_unload)
