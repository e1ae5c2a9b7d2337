"""Day 4 recorded: one step for each ray, or for each A."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from aoclib import day04
from aoclib.grid import Cell
from aoclib.record.tracing import follow
from aoclib.wording import listed


class Ray(NamedTuple):
    current: Cell
    direction: Cell
    end: Cell
    outcome: Literal["off", "mismatch", "match"]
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
    outcome: Literal["off", "mismatch", "match"]
    diagonals: tuple[Diagonal, ...]  # As the solver read them; none at the edge.
    lines: frozenset[int]
    sentence: str


class Bookend(NamedTuple):
    """The step before a scan starts, or after it ends."""

    current: None
    sentence: str


class Read(NamedTuple):
    cell: Cell
    value: str


class Row(str):
    """A row that notes which of its letters are read."""

    number: int
    reads: list[Read]

    def __getitem__(self, col: Any) -> str:
        self.reads.append(Read((self.number, col), super().__getitem__(col)))
        return self.reads[-1].value


class Probe:
    """Calls a function of the grid, noting the cells it reads and the lines it runs."""

    def __init__(self, function: Callable[..., bool], grid: day04.Grid) -> None:
        self.function, self.grid = function, [Row(letters) for letters in grid]
        self.reads: list[Read] = []
        for number, row in enumerate(self.grid):
            row.number, row.reads = number, self.reads

    def __call__(self, *arguments: Any) -> tuple[bool, list[Read], frozenset[int]]:
        self.reads.clear()
        lines: set[int] = set()
        result, _ = follow(self.function, (self.grid, *arguments), lambda f: lines.add(f.f_lineno))
        return result, self.reads.copy(), frozenset(lines)


def record_rays(grid: day04.Grid, cells: Iterable[Cell], word: str) -> Iterator[Ray]:
    """Every call that `find_words` makes to `check_direction` from `cells`."""
    probe, directions = Probe(day04.check_direction, grid), day04.directions_for(word)
    for row, col in cells:
        for direction in directions:
            matched, reads, lines = probe(row, col, *direction, word)
            end = row + (len(word) - 1) * direction[0], col + (len(word) - 1) * direction[1]
            outcome: Literal["off", "mismatch", "match"]
            if matched:
                outcome, why = "match", f"the letters spell {word}. A match!"
            elif reads:
                outcome = "mismatch"
                why = (
                    f"letter {len(reads)} should be {word[len(reads) - 1]}, but "
                    f"{reads[-1].cell} holds {reads[-1].value}. The ray stops there."
                )
            else:
                outcome, why = "off", f"the word would end at {end}, off the grid. Nothing is read."
            sentence = f"Going {day04.DIRECTIONS[direction]} from {(row, col)}, {why}"
            read = tuple(look.cell for look in reads)
            yield Ray((row, col), direction, end, outcome, read, lines, sentence)


def record_crosses(grid: day04.Grid, cells: Iterable[Cell]) -> Iterator[Cross]:
    """Every call that `find_crosses` makes to `check_mas` from `cells`."""
    probe = Probe(day04.check_mas, grid)
    for row, col in cells:
        if grid[row][col] != "A":
            continue
        matched, reads, lines = probe(row, col)
        subject = f"The A at {(row, col)}"
        if not reads:
            sentence = f"{subject} is on the edge: a cross would stick out of the grid."
            yield Cross((row, col), "off", (), lines, sentence)
            continue
        diagonals = tuple(
            Diagonal((top.cell, bottom.cell), f"{top.value}A{bottom.value}")
            for top, bottom in zip(reads[::2], reads[1::2], strict=True)
        )
        verdict = why_a_cross((row, col), reads) if matched else why_no_cross(diagonals)
        sentence = f"{subject} has the diagonals {listed(d.text for d in diagonals)}. {verdict}"
        yield Cross((row, col), "match" if matched else "mismatch", diagonals, lines, sentence)


def why_a_cross(centre: Cell, reads: list[Read]) -> str:
    (row, col), (other_row, _) = (read.cell for read in reads if read.value == "M")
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
