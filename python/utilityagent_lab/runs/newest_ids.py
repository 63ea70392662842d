"""The game's ids, for judging a journal of any version."""

import functools

from utilityagent.minecraft.ids import NEWEST_VERSION, Ids


@functools.cache
def newest_ids() -> Ids:
    return Ids(NEWEST_VERSION)
