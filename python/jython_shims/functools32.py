"""All that jsonschema 3.2 needs of functools32, which today's pip cannot fetch. It only caches `$ref` look-ups."""

from typing import Any, Callable


def lru_cache(maxsize):
    # type: (int) -> Callable[[Any], Any]
    return lambda function: function
