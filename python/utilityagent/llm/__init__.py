"""Calls to a language model over HTTP. Start at `client.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.llm.client import Model, Reply
from utilityagent.llm.profile import check_model, is_model_set_up

__all__ = ["Model", "Reply", "check_model", "is_model_set_up"]
