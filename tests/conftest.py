"""Sorts the tests by what they need, and holds the fixtures that they share."""

import signal
from fnmatch import fnmatch

import pytest
from lab_support import Scripted

# `make check` leaves these out, and `make test` runs them.
MARKED = {
    "jvm": ["tests/server/*", "*::test_everything_bundled*"],
    "browser": ["*/test_report_browser.py::*"],
    "slow": [
        # Many days of village life.
        "*/test_outcomes.py::*",
        "*/test_planners.py::*",
        "*/test_prompt_size.py::*",
        "*/test_soak.py::*",
        "*::test_a_checkpoint_gives_*",
        "*::test_carrying_on_after_*",
        "*::test_it_carries_on_as_if_*",
        "*::test_it_is_recorded_and_kept_*",
        "*::test_undo_restores_blocks_contents_*",
        # One check, over many villages or settings.
        "*::test_a_build_that_would_break_a_cap_*",
        "*::test_a_crash_at_any_write_*",
        "*::test_and_so_does_every_other_planner*",
        "*::test_each_building_works*",
        "*::test_each_pressure_can_be_laid_*",
        "*::test_plain_blocks*",
        "*::test_what_the_guard_or_the_budget_*",
        # Worker processes, and other programs.
        "*/test_experiments.py::*",
        "*::test_an_experiment_from_the_command_line_*",
        "*::test_each_village_of_an_experiment_*",
        "*::test_mecha_*",
        "*::test_once_installed*",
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
