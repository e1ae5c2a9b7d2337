"""Grid search and breadth-first search, taught through two Advent of Code 2024 puzzles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aoclib.grid import GridError

if TYPE_CHECKING:
    from aoclib.practice.checker import check, or_ours
    from aoclib.practice.hunts import hunt
    from aoclib.practice.marking import mark
    from aoclib.practice.trials import Exercise

__all__ = ["Exercise", "GridError", "check", "hunt", "mark", "or_ours"]

_HOMES = {
    "Exercise": "trials",
    "check": "checker",
    "hunt": "hunts",
    "mark": "marking",
    "or_ours": "checker",
}


def __getattr__(name: str) -> Any:
    """Load the practice tools on first use, so that the solvers stay light to import."""
    if module := _HOMES.get(name):
        return getattr(import_module(f"aoclib.practice.{module}"), name)
    raise AttributeError(f"module 'aoclib' has no attribute {name!r}")
