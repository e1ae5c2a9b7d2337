"""What a function could remember between calls, and a way to make it forget."""

from collections import deque
from collections.abc import Callable
from typing import Any

from aoclib.record.learner.references import within_reach


def snapshot(function: Callable[..., Any]) -> Callable[[], None]:
    """A call that will put the function's collections back as they are, and clear its caches."""
    found = within_reach(function)
    kept = [(v, v.copy()) for v in found if isinstance(v, list | deque | set | dict)]
    caches = [v for v in found if callable(v) and hasattr(v, "cache_clear")]

    def restore() -> None:
        for collection, before in kept:
            # Only what has grown or shrunk, so that tables which are merely read are not touched.
            if len(collection) != len(before):
                collection.clear()
                refill = "extend" if isinstance(collection, list | deque) else "update"
                getattr(collection, refill)(before)
        for cached in caches:
            cached.cache_clear()

    return restore
