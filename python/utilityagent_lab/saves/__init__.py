"""Reads Java Edition saves. Nothing here ever writes to one."""

from utilityagent_lab.saves.cutout import Cutout
from utilityagent_lab.saves.save import Save

__all__ = ["Cutout", "Save"]
