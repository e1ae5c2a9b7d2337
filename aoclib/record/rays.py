"""Day 4 recorded: one step for each ray, or for each A."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from aoclib import day04
from aoclib.common.wording import listed
from aoclib.grid import Cell
from aoclib.record.finds import word_at
from aoclib.record.tracing import follow

Outcome = Literal["off", "mismatch", "match"]


class Ray(NamedTuple):
    current: Cell
    direction: Cell
    end: Cell
    outcome: Outcome
    read: tuple[Cell, ...]
    lines: frozenset[int]
    sentence: str


class Diagonal(NamedTuple):
    ends: tuple[Cell, Cell]
    text: str

    @property
    def spells_mas(self) -> bool:
        return "MAS" in (self.text, self.text[::-1])


class Cross(NamedTuple):
    current: Cell
    outcome: Outcome
    diagonals: tuple[Diagonal, ...]  # As the solver read them; none at the edge.
    lines: frozenset[int]
    sentence: str


class Bookend(NamedTuple):
    """The step before a scan starts, or after it ends."""

    current: None
    sentence: str


class Row(str):
    """A row that notes which of its letters are read."""

    number: int
    reads: list[Cell]

    def __getitem__(self, col: Any) -> str:
        self.reads.append((self.number, col))
        return super().__getitem__(col)


class Probe:
    """Calls a function of the grid, noting the cells it reads and the lines it runs."""

    def __init__(self, function: Callable[..., bool], grid: day04.Grid) -> None:
        self.function = function
        self.grid = [Row(letters) for letters in grid]
        self.reads: list[Cell] = []
        for number, row in enumerate(self.grid):
            row.number, row.reads = number, self.reads

    def call(self, *arguments: Any) -> tuple[bool, tuple[Cell, ...], frozenset[int]]:
        self.reads.clear()
        lines: set[int] = set()
        result, _ = follow(self.function, (self.grid, *arguments), lambda f: lines.add(f.f_lineno))
        return result, tuple(self.reads), frozenset(lines)


def letter_at(grid: day04.Grid, cell: Cell) -> str:
    return grid[cell[0]][cell[1]]


def record_rays(grid: day04.Grid, cells: Iterable[Cell], word: str) -> Iterator[Ray]:
    """Every call that `find_words` makes to `check_direction` from `cells`."""
    probe, directions = Probe(day04.check_direction, grid), day04.directions_for(word)
    for row, col in cells:
        for direction in directions:
            matched, read, lines = probe.call(row, col, *direction, word)
            end = word_at(row, col, *direction, len(word)).end
            outcome: Outcome
            if matched:
                outcome, why = "match", f"the letters spell {word}. A match!"
            elif read:
                outcome = "mismatch"
                why = (
                    f"letter {len(read)} should be {word[len(read) - 1]}, but "
                    f"{read[-1]} holds {letter_at(grid, read[-1])}. The ray stops there."
                )
            else:
                outcome, why = "off", f"the word would end at {end}, off the grid. Nothing is read."
            sentence = f"Going {day04.DIRECTIONS[direction]} from {(row, col)}, {why}"
            yield Ray((row, col), direction, end, outcome, read, lines, sentence)


def record_crosses(grid: day04.Grid, cells: Iterable[Cell]) -> Iterator[Cross]:
    """Every call that `find_crosses` makes to `check_mas` from `cells`."""
    probe = Probe(day04.check_mas, grid)
    for centre in cells:
        if letter_at(grid, centre) != "A":
            continue
        matched, read, lines = probe.call(*centre)
        if not read:
            sentence = f"The A at {centre} is on the edge: a cross would stick out of the grid."
            yield Cross(centre, "off", (), lines, sentence)
            continue
        diagonals = tuple(
            Diagonal((top, bottom), f"{letter_at(grid, top)}A{letter_at(grid, bottom)}")
            for top, bottom in (read[:2], read[2:])
        )
        texts = listed(diagonal.text for diagonal in diagonals)
        verdict = why_a_cross(grid, centre, read) if matched else why_no_cross(diagonals)
        sentence = f"The A at {centre} has the diagonals {texts}. {verdict}"
        yield Cross(centre, "match" if matched else "mismatch", diagonals, lines, sentence)


def why_a_cross(grid: day04.Grid, centre: Cell, corners: Iterable[Cell]) -> str:
    (row, col), (other_row, _) = [cell for cell in corners if letter_at(grid, cell) == "M"]
    if row == other_row:
        side = "at the top" if row < centre[0] else "at the bottom"
    else:
        side = "on the left" if col < centre[1] else "on the right"
    return f"That is a cross, with its Ms {side}."


def why_no_cross(diagonals: Iterable[Diagonal]) -> str:
    wrong = [diagonal.text for diagonal in diagonals if not diagonal.spells_mas]
    if len(wrong) == 2:
        return "Neither spells MAS either way, so there is no cross."
    return f"{wrong[0]} is not MAS either way, and one diagonal is not enough."
