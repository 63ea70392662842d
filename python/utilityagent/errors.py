"""Faults that are expected. Each carries a sentence fit to show to an admin."""

from __future__ import absolute_import, division, print_function, unicode_literals


class Problem(Exception):
    """Anything that is not a bug."""


class BadInput(Problem):
    """A setting, prompt, save or argument that a person has to fix."""


class ModelFault(Problem):
    """The model could not be reached, or its reply cannot be used."""


class OutOfCalls(ModelFault):
    """Today's cap on calls to the model has been reached."""


class ExtensionFault(BadInput):
    """A user's own Python failed."""


class HostFault(Problem):
    """The server could not do what it was asked."""


class Stopped(Problem):
    """The agent was stopped, or the server is stopping."""

    def __init__(self):
        # type: () -> None
        Problem.__init__(self, "The agent was stopped before the day was over.")


class Refusal(Problem):
    """A command or action will not run."""

    verdict = "denied"


class Invalid(Refusal):
    """The game itself would reject it."""

    verdict = "invalid"
