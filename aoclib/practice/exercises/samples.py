"""The grids that solutions are tried on: like a real input, and unlike one in a known way."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from aoclib import day04, day10, generate
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import as_text
from aoclib.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle

GENERATED = 150
LEAST_SIDE = 4  # A smaller grid is tiny, and unlike a real input.

DESIGNED_LETTERS = """
    X  A  XMAS  SAMX  X/M/A/S  XSAM  XMASAMX  XM/SA  M.S/.A./M.S  .M./MAS/.S.  M.S/.A./S.M
    M../.A./..S  .A./M.M/S.S  M.M/.A./M.M  MMM/MAS/SSS  X.../.M../..A./...S  X/M/A/S/A/M/X
    S..S..S/.A.A.A./..MMM../SAMXMAS/..MMM../.A.A.A./S..S..S  XMASXMAS
    X..X..X/.M.M.M./..AAA../XMASAMX/..AAA../.M.M.M./X..X..X
    X....../.M...../..A..../...S.../....A../.....M./......X
"""
DESIGNED_HEIGHTS = """
    0  9  0123456789  0987654321  9/8/7/6/5/4/3/2/1/0  0189/1276/9345  02468/13579
    9876543210123456789  0123456789876543210  010/723/754/767/798  012345678
"""


def near_miss(rng: Random) -> generate.Pattern:
    return {(0, 0): "A", **{corner: rng.choice("MS") for corner in DIAGONAL_MOVES}}


def letter_text(rng: Random, rows: int, cols: int, symbols: str = "XMAS") -> str:
    canvas = generate.blank(rows, cols)
    mix: list[Callable[[Random], generate.Pattern]] = [
        partial(generate.cross, arms=STRAIGHT_MOVES),
        near_miss,
    ]
    words = rng.choice([3, 40])
    mix += [generate.word] * words
    mix += [generate.cross] * 5
    for _ in range(rng.randint(rows * cols // 2, 3 * rows * cols)):
        generate.plant(rng, canvas, rng.choice(mix)(rng))
    return generate.filled(rng, canvas, symbols)


def height_text(rng: Random, rows: int, cols: int, symbols: str = "0123456789") -> str:
    canvas = generate.blank(rows, cols)
    moves = STRAIGHT_MOVES + DIAGONAL_MOVES if rng.random() < 0.15 else STRAIGHT_MOVES
    wrap = rng.random() < 0.4
    for _ in range(40):
        generate.grow_trail(rng, canvas, moves, wrap)
    return generate.filled(rng, canvas, symbols)


def out_of_step(neighbors: list[str]) -> str:
    """A height that no trail can step to or from, if there is one."""
    heights = [int(symbol) for symbol in neighbors if symbol.isdigit()]
    return str(
        next((h for h in (5, 3, 7, 4, 6, 2, 8, 1) if all(abs(h - n) != 1 for n in heights)), 5)
    )


class GridMaker(NamedTuple):
    """How to make one day's grids."""

    small: Callable[..., str]
    designed: str
    real: Callable[[int, int, int], str]
    sides: tuple[int, int]  # Of a middling grid, and of a full-size one.
    real_sides: range
    filler: Callable[[list[str]], str]  # From the neighbours, a symbol that changes little.
    strays: str


MAKERS = {
    WORD_SEARCH: GridMaker(
        letter_text,
        DESIGNED_LETTERS,
        generate.word_search,
        (40, 140),
        range(140, 141),
        lambda _: "X",
        "XMAS.Q",
    ),
    HEIGHT_MAP: GridMaker(
        height_text,
        DESIGNED_HEIGHTS,
        generate.height_map,
        (24, 50),
        range(40, 61),
        out_of_step,
        ".",
    ),
}


def designed(puzzle: Puzzle) -> list[Any]:
    return [
        puzzle.solver.parse(rows.replace("/", "\n")) for rows in MAKERS[puzzle].designed.split()
    ]


def by_size(grids: list[Any]) -> list[Any]:
    return sorted(grids, key=lambda grid: len(grid) * len(grid[0]))


def made_puzzle_like(puzzle: Puzzle, grid: Any, down: bool = True, right: bool = True) -> Any:
    """`grid` padded down (or up) and right (or left) to a fair-sized square, with no dots."""
    side = max(len(grid), len(grid[0]), LEAST_SIDE)
    lines = [
        row.ljust(side, ".") if right else row.rjust(side, ".") for row in as_text(grid).split()
    ]
    padding = ["." * side] * (side - len(lines))
    at = {
        (r, c): s
        for r, row in enumerate(lines + padding if down else padding + lines)
        for c, s in enumerate(row)
    }
    for (row, col), symbol in at.items():
        if symbol not in puzzle.symbols:
            at[row, col] = MAKERS[puzzle].filler(
                [at.get((row + r, col + c), ".") for r, c in STRAIGHT_MOVES]
            )
    return puzzle.solver.parse(
        as_text([at[row, col] for col in range(side)] for row in range(side))
    )


@cache
def puzzle_like(puzzle: Puzzle) -> list[Any]:
    """Small squares with no dots, in an order of which any first part is a fair sample."""
    rng, maker = Random(puzzle.day), MAKERS[puzzle]
    sides = [5, 6, 7, 6, 8, 5, 7, 9, 6, 12] * 7
    grids = [puzzle.solver.parse(maker.small(rng, side, side)) for side in sides]
    special = [made_puzzle_like(puzzle, grid) for grid in designed(puzzle) if len(grid[0]) > 4]
    return grids[:24] + special + grids[24:]


@cache
def real_size(puzzle: Puzzle, side: int) -> Any:
    return puzzle.solver.parse(MAKERS[puzzle].real(side, side, 1))


@cache
def assumptions(puzzle: Puzzle) -> dict[str, list[Any]]:
    """For each thing that is true of a real input, some grids of which only that is false."""
    rng, maker = Random(puzzle.day), MAKERS[puzzle]
    texts = {
        "is square": [maker.small(rng, *shape) for shape in ((5, 9), (9, 5), (6, 12), (12, 6))],
        "has no dots": [maker.small(rng, n, n, maker.strays) for n in (8, 9, 10)],
        "is not tiny": [maker.small(rng, n, n) for n in (1, 2, 3)],
    }
    return {name: list(map(puzzle.solver.parse, some)) for name, some in texts.items()}


@cache
def any_shape(puzzle: Puzzle) -> list[Any]:
    """Grids of all small shapes, some with dots, smallest first."""
    rng, maker = Random(puzzle.day), MAKERS[puzzle]
    texts = [maker.real(12, 14, 0), maker.real(14, 12, 0)]
    for _ in range(GENERATED):
        symbols = rng.choice([puzzle.symbols, puzzle.symbols, maker.strays])
        texts.append(maker.small(rng, rng.randint(2, 8), rng.randint(4, 9), symbols))
    return by_size([*designed(puzzle), *map(puzzle.solver.parse, texts)])


def letter_grids() -> list[day04.Grid]:
    return any_shape(WORD_SEARCH)


def height_grids() -> list[day10.Grid]:
    slope = [[min(9, row + col) for col in range(10)] for row in range(10)]
    return [*any_shape(HEIGHT_MAP), slope]


def number_grids(highest: int) -> list[list[list[int]]]:
    """Grids of every shape up to 5x5, holding whole numbers from 0 to `highest`."""
    rng = Random(highest)
    shapes = sorted(
        [(r, c) for r in range(1, 6) for c in range(1, 6)] * 3, key=lambda s: s[0] * s[1]
    )
    return [[[rng.randint(0, highest) for _ in range(c)] for _ in range(r)] for r, c in shapes]
