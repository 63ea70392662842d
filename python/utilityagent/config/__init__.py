"""The settings and the prompt templates: what they are, and how they are read from files."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.config.loading import load_settings
from utilityagent.config.settings import Settings

__all__ = ["Settings", "load_settings"]
