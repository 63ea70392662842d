"""Stage 3: one call that asks for a single lasting action, in words."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.calls import Calls
from utilityagent.errors import ModelFault
from utilityagent.replies import CUT_OFF, answer_of, is_cut_off
from utilityagent.text import plain

LONGEST_PLAN = 4000


def write_plan(calls, prompt):
    # type: (Calls, str) -> str
    reply = calls.ask("plan", prompt)
    if is_cut_off(reply.finish_reason):
        raise ModelFault(CUT_OFF)
    plan = plain(answer_of(reply.text), LONGEST_PLAN)
    if not plan:
        raise ModelFault("The model wrote no plan.")
    return plan
