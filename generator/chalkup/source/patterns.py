"""Regular expressions that are compiled when first used. Most builds need few of them."""

import re
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that this is not asked again
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its methods, since the functions of `re` will not take it."""
    return cast("re.Pattern[str]", _Deferred(pattern, flags))
