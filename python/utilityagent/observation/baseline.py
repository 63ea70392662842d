"""The blocks at the last dawn, on disk."""

from __future__ import absolute_import, division, print_function, unicode_literals

import os
import zlib
from typing import Optional

from utilityagent.util.errors import BadInput
from utilityagent.util.files import read_json, replace_json
from utilityagent.world.grid import Grid

FORMAT = 1
BASELINE = "baseline.json"


def load_baseline(folder):
    # type: (str) -> Optional[Grid]
    """Losing it costs one day's list of changes, so damage is not an error."""
    try:
        return Grid.from_zipped(read_json(os.path.join(folder, BASELINE), FORMAT))
    except (BadInput, KeyError, TypeError, ValueError, zlib.error):
        return None


def save_baseline(folder, grid):
    # type: (str, Grid) -> None
    replace_json(os.path.join(folder, BASELINE), dict(grid.to_zipped(), format=FORMAT))
