"""What differs between the two days, as one record each."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from aoclib import day04, day10, fast
from aoclib.grid import HEIGHTS, LETTERS, Alphabet


@dataclass(frozen=True, eq=False)
class Puzzle:
    day: int
    solver: ModuleType  # It has parse, load, part1 and part2.
    both_parts: Callable[[str, str], tuple[int, int]]  # From text and its source, with arrays.
    alphabet: Alphabet
    symbols: str  # Those that a real input holds.
    blank: Any  # A row of one cell that no answer can use.
    rules: str


WORD_RULES = (
    "This is a word search. A word may run in any of eight straight directions, backwards and "
    "diagonally included, and words may share letters."
)
TRAIL_RULES = (
    "Each digit is a height. A trail climbs from a trailhead (a 0) to a summit (a 9), going north, "
    "east, south or west, and exactly one higher at every step. A trailhead's score is the number "
    "of summits that it can reach; its rating is the number of different trails that start there."
)

WORD_SEARCH = Puzzle(4, day04, fast.day04, LETTERS, "XMAS", ".", WORD_RULES)
HEIGHT_MAP = Puzzle(10, day10, fast.day10, HEIGHTS, "0123456789", [day10.IMPASSABLE], TRAIL_RULES)

PUZZLES = {puzzle.day: puzzle for puzzle in (WORD_SEARCH, HEIGHT_MAP)}


def puzzle_of(solver: ModuleType) -> Puzzle:
    for puzzle in PUZZLES.values():
        if puzzle.solver is solver:
            return puzzle
    raise ValueError(f"pass the module day04 or day10, without quotes, not {solver!r}")
