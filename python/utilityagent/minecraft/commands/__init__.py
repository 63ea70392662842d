"""The syntax of commands: text in, a `Command` out, and text again. Nothing here knows the village or the policy."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.minecraft.commands.grammar import Parsed, parse
from utilityagent.minecraft.commands.parts import Block, Command, Coordinates, Selector

__all__ = ["Block", "Command", "Coordinates", "Parsed", "Selector", "parse"]
