"""What a world shares with its forks."""

from typing import Any, Self


class Unchanging:
    """It never changes once it is made, but for its caches, so a deep copy is the thing itself."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self
