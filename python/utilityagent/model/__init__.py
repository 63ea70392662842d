"""Calls to a language model over HTTP."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.model.client import Model, check_model
from utilityagent.model.providers import Reply

__all__ = ["Model", "Reply", "check_model"]
