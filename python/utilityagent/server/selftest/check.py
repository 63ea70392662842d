"""What a check is. To add one, list it in its module's `CHECKS`, and give it a lie in tests/support/lies.py."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Callable, NamedTuple

from utilityagent.server.paper_checks import Verdict
from utilityagent.server.selftest.bench import Bench

Check = NamedTuple("Check", [("name", str), ("run", Callable[[Bench], Verdict])])
"""It is given a bare floor, and need not tidy up. It fails by saying so, or by raising `Disproved`."""


def check(name):
    # type: (str) -> Callable[[Callable[[Bench], Verdict]], Check]
    return lambda run: Check(name, run)
