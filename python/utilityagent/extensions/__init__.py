"""A user's own frameworks, planners and actions, from Python files."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.extensions.catalog import Catalog, extension_files

__all__ = ["Catalog", "extension_files"]
