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


WORD_SEARCH = Puzzle(4, day04, fast.day04, LETTERS, "XMAS", ".")
TRAILS = Puzzle(10, day10, fast.day10, HEIGHTS, "0123456789", [day10.IMPASSABLE])

PUZZLES = {puzzle.day: puzzle for puzzle in (WORD_SEARCH, TRAILS)}


def puzzle_of(solver: ModuleType) -> Puzzle:
    for puzzle in PUZZLES.values():
        if puzzle.solver is solver:
            return puzzle
    raise ValueError(f"pass the module day04 or day10, without quotes, not {solver!r}")
