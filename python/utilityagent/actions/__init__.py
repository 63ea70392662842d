"""Typed actions: the model says what and roughly where, and code does the geometry.

To add one, write a function under `@action` and list it in its module's `ACTIONS`. Its schema and prompts follow.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.actions.menu import Menu

__all__ = ["Menu"]
