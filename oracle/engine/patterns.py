"""Regular expressions that are compiled when first used, since one line needs few of them."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # So that the next use comes straight to it.
        return found


def lazy_regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Uncompiled(source, flags))
