"""Working out once a second what a whole crowd asks for alike.

On a quiet site nothing is shared, so every page is up to the moment.
"""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_T = TypeVar("_T")


class Shared:
    """One kind of work. Its results must not be changed, since many threads get the same one."""

    #: Work is shared once it is asked for so many times in a second.
    CROWD: float = 5

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._second = self._asked = self._asked_before = 0
        self._results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, work: Callable[[], _T]) -> _T:
        """``work()``, or in a crowd its result for ``key`` from under a second ago."""
        with self._lock:
            if (second := int(time.monotonic())) != self._second:
                self._asked_before = self._asked if second == self._second + 1 else 0
                self._second, self._asked, self._results = second, 0, {}
            self._asked += 1
            results = self._results if max(self._asked, self._asked_before) >= self.CROWD else {}
        if key not in results:
            results[key] = work()
        result: _T = results[key]
        return result
