"""What came of a request to a model, as plain data: to send to a worker, to keep, and to give again in a replay."""

import attr

from utilityagent.journal.jsonl import Record
from utilityagent.llm import Reply
from utilityagent.util.errors import ModelFault, NoAnswer, OverBudget, ProviderFault

_FAULTS = {it.__name__: it for it in (ModelFault, NoAnswer, OverBudget, ProviderFault)}


def packed(answer: Reply | ModelFault) -> Record:
    if isinstance(answer, Reply):
        return {"reply": attr.asdict(answer)}
    kind = next(it.__name__ for it in type(answer).__mro__ if it.__name__ in _FAULTS)
    return {"fault": kind, "message": str(answer), "details": vars(answer)}


def unpacked(answer: Record) -> Reply:
    """A fault is raised."""
    if "reply" in answer:
        return Reply(**answer["reply"])
    fault = _FAULTS[answer["fault"]](answer["message"])
    vars(fault).update(answer["details"])
    raise fault
