"""An extension for caretaking.py: what the caretaker's menu is worth with no model to choose from it."""

from utilityagent.extend import planner


@planner
def first_option(situation):  # type: ignore[no-untyped-def]  # An extension must also run on Python 2.7.
    yield situation.offers[0].variants()[0]
