"""Settings: `schema.py` says what they are, and `reading.py` takes them from a file and from overrides."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.config.loading import Settings, load_settings

__all__ = ["Settings", "load_settings"]
