"""Faults that are expected. Each carries a sentence fit to show to an admin."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import Optional


class Problem(Exception):
    """Anything that is not a bug."""


class BadInput(Problem):
    """A setting, prompt, save or argument that a person has to fix."""


class ModelFault(Problem):
    """The model could not be reached, or its reply cannot be used."""


class FailedCall(ModelFault):
    """A request was made in vain. Its attributes are plain data, and say what it was charged."""

    def __init__(self, message, input_tokens=0, output_tokens=0):
        # type: (str, int, int) -> None
        ModelFault.__init__(self, message)
        self.input_tokens = input_tokens
        self.output_tokens = output_tokens
        self.money = 0.0
        self.model = ""
        self.reasoning = ""
        self.refusal = None  # type: Optional[str]
        """The model's words, which may be none, if it declined to answer."""


class ProviderFault(FailedCall):
    """The request brought no reply from the model."""

    def __init__(self, message, retry_after=None, may_be_billed=False):
        # type: (str, Optional[float], bool) -> None
        """`retry_after` is the least number of seconds before another try, or None if that cannot help."""
        FailedCall.__init__(self, message)
        self.retry_after = retry_after
        self.may_be_billed = may_be_billed
        self.is_adapted = False
        """Whether the next request will be without what the server rejected in this one."""


class NoAnswer(FailedCall):
    """The prompt was too long for the model, or it refused, or wrote nothing, or only reasoned."""


class OutOfCalls(ModelFault):
    """No further call can be made today."""


class CapReached(OutOfCalls):
    """That is because of a cap in the settings."""


class OverBudget(CapReached):
    """It is a cap on tokens or on money."""


class ExtensionFault(BadInput):
    """A user's own Python failed."""


class HostFault(Problem):
    """The server could not do what it was asked."""


class OffLimits(Problem):
    """Another plugin protects the land, or cannot say whether it does."""


class NoRoom(HostFault):
    """The disk is nearly full."""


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
