"""What came of a request to a model, as data: to send to a worker, and to keep until its day is finished."""

from typing import Any

import attr

from utilityagent.llm import Reply
from utilityagent.util.codec import SPARSE
from utilityagent.util.errors import ModelFault, NoAnswer, OverBudget, ProviderFault

_FAULTS = {it.__name__: it for it in (ModelFault, NoAnswer, OverBudget, ProviderFault)}
_DETAILS = "input_tokens output_tokens money model retry_after may_be_billed is_adapted reasoning refusal".split()


@attr.frozen
class Answer:
    """A `reply`, or else a `fault`. The `request` is a digest of what was asked."""

    request: str
    reply: Reply | None = attr.ib(default=None, metadata=SPARSE)
    fault: str = attr.ib(default="", metadata=SPARSE)
    message: str = attr.ib(default="", metadata=SPARSE)
    details: Any = attr.ib(factory=dict, metadata=SPARSE)

    @classmethod
    def of_fault(cls, request: str, fault: ModelFault) -> "Answer":
        kind = next(it.__name__ for it in type(fault).__mro__ if it.__name__ in _FAULTS)
        return cls(request, None, kind, str(fault), {it: getattr(fault, it) for it in _DETAILS if hasattr(fault, it)})

    def unwrap(self) -> Reply:
        if self.reply:
            return self.reply
        fault = _FAULTS[self.fault](self.message)
        for name, value in self.details.items():
            setattr(fault, name, value)
        raise fault
