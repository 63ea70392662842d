"""Sorts the tests by what they need, and holds the fixtures that they share."""

import signal
from fnmatch import fnmatch

import pytest
from lab_support import Scripted

# `make check` leaves these out, and `make test` runs them.
MARKED = {
    "jvm": ["tests/server/*", "*::test_one_version_and_one_license*", "*::test_everything_bundled*"],
    "browser": ["tests/lab/test_report_browser.py::*"],
    "slow": [
        "tests/lab/test_outcomes.py::*",
        "tests/lab/test_experiments.py::*",
        "tests/lab/test_actions.py::*[[]plains-1.19.4*",
        "*::test_once_installed*",
        "*::test_mecha_*",
        "*::test_day_400_*",
    ],
}


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    for marker, patterns in MARKED.items():
        if any(fnmatch(item.nodeid, pattern) for pattern in patterns):
            item.add_marker(marker)


@pytest.fixture
def scripted(tmp_path):
    """Makes `Scripted` villages, and stops their models afterward."""
    made = []

    def make(*overrides, **where):
        made.append(Scripted(tmp_path / f"village-{len(made)}", *overrides, **where))
        return made[-1]

    yield make
    for village in made:
        village.model.__exit__()
