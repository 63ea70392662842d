"""The page that shows a village: live from a server, as one file, and inside the lab's report.

Python turns a village's folder into three kinds of data, and the scripts in `static/` draw them: its `history`, a few
figures for every day; each day's `story`, with its `scene` for the map; and the `land`.
"""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.page.archive import Archive
from utilityagent.page.assets import POLICY, static
from utilityagent.page.single_file import write_report

__all__ = ["POLICY", "Archive", "static", "write_report"]
