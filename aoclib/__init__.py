"""Grid search and breadth-first search, taught through two Advent of Code 2024 puzzles."""

from aoclib.grid import GridError

__all__ = ["GridError"]
