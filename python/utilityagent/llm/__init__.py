"""Calls to a language model over HTTP. Start at `metering.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.llm.client import Client, Reply
from utilityagent.llm.metering import Model
from utilityagent.llm.profile import check_model, is_model_set_up

__all__ = ["Client", "Model", "Reply", "check_model", "is_model_set_up"]
