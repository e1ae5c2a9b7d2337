"""The grids that solutions are tried on: like a real input, and unlike one in a known way."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from aoclib import day04, day10, generate
from aoclib.common.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import as_text

GENERATED = 150
LEAST_SIDE = 4  # A smaller grid is tiny, and unlike a real input.
MIDDLING_SIDE = 20
REAL_FROM, REAL_UP_TO = 30, 200  # A side of someone's real input, generously; an example is less.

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
    """An A with Ms and Ss in its corners. Half read MAM and SAS, which fools the most code."""
    tips = rng.choice(["MSMS", "SMSM"]) if rng.random() < 0.5 else rng.choices("MS", k=4)
    return {(0, 0): "A", **dict(zip(DIAGONAL_MOVES, tips, strict=True))}


def letter_text(rng: Random, rows: int, cols: int, symbols: str = "XMAS") -> str:
    """A grid of words and crosses among near misses. Small ones vary in which they favour."""
    canvas = generate.blank(rows, cols)
    plus = partial(generate.cross, arms=STRAIGHT_MOVES)
    patterns: list[Callable[[Random], generate.Pattern]]
    patterns = [plus, near_miss, generate.word, generate.cross]
    weights = [1, 2, rng.choice([3, 40]) if rows < MIDDLING_SIDE else 8, 5]
    how_many = rng.randint(rows * cols // 2, 3 * rows * cols)
    for pattern in rng.choices(patterns, weights, k=how_many):
        generate.plant(rng, canvas, pattern(rng))
    return generate.filled(rng, canvas, symbols)


def height_text(rng: Random, rows: int, cols: int, symbols: str = "0123456789") -> str:
    """A map of trails among false ones, which step diagonally or wrap round the edge."""
    canvas = generate.blank(rows, cols)
    for _ in range(max(40, rows * cols // 2)):
        moves = STRAIGHT_MOVES + DIAGONAL_MOVES if rng.random() < 0.03 else STRAIGHT_MOVES
        generate.grow_trail(rng, canvas, moves, wrap=rng.random() < 0.4)
    return generate.filled(rng, canvas, symbols)


def out_of_step(neighbors: list[str]) -> str:
    """A height that no trail can step to or from, if there is one."""
    heights = [int(symbol) for symbol in neighbors if symbol.isdigit()]
    for height in 5, 3, 7, 4, 6, 2, 8, 1:
        if height - 1 not in heights and height + 1 not in heights:
            return str(height)
    return "5"


class GridMaker(NamedTuple):
    """How to make one day's grids."""

    text: Callable[..., str]
    designed: str
    real_sides: range
    filler: Callable[[list[str]], str]  # From the neighbours, a symbol that changes little.
    with_dots: str  # The symbols of a grid that has some which a real input has not.


MAKERS = {
    WORD_SEARCH: GridMaker(letter_text, DESIGNED_LETTERS, range(140, 141), lambda _: "X", "XMAS.Q"),
    HEIGHT_MAP: GridMaker(height_text, DESIGNED_HEIGHTS, range(40, 61), out_of_step, "."),
}


def made(puzzle: Puzzle, rng: Random, rows: int, cols: int, has_dots: bool = False) -> Any:
    maker = MAKERS[puzzle]
    symbols = maker.with_dots if has_dots else puzzle.symbols
    return puzzle.solver.parse(maker.text(rng, rows, cols, symbols))


def designed(puzzle: Puzzle) -> list[Any]:
    texts = MAKERS[puzzle].designed.split()
    return [puzzle.solver.parse(text.replace("/", "\n")) for text in texts]


def by_size(grids: list[Any]) -> list[Any]:
    return sorted(grids, key=lambda grid: len(grid) * len(grid[0]))


def without_dots(puzzle: Puzzle, grid: Any) -> Any:
    rows = [list(row) for row in as_text(grid).split()]
    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            if symbol not in puzzle.symbols:
                above_and_below = [other[col] for other in rows[max(row - 1, 0) : row + 2]]
                beside = symbols[max(col - 1, 0) : col + 2]
                symbols[col] = MAKERS[puzzle].filler(above_and_below + beside)
    return puzzle.solver.parse(as_text(rows))


def made_puzzle_like(
    puzzle: Puzzle, grid: Any, at_top: bool = True, at_left: bool = True, side: int = LEAST_SIDE
) -> Any:
    """`grid` in one corner of a square of at least this `side`, with no dots."""
    side = max(len(grid), len(grid[0]), side)
    pad = str.ljust if at_left else str.rjust
    rows = [pad(row, side, ".") for row in as_text(grid).split()]
    padding = ["." * side] * (side - len(rows))
    return without_dots(puzzle, rows + padding if at_top else padding + rows)


def in_each_corner(puzzle: Puzzle, grid: Any, side: int = LEAST_SIDE) -> list[Any]:
    corners = (True, True), (False, False), (True, False), (False, True)
    return [made_puzzle_like(puzzle, grid, *corner, side) for corner in corners]


def pasted_in_each_corner(puzzle: Puzzle, small: Any, large: Any) -> list[Any]:
    """Four copies of `large`, each with `small` over one of its corners."""
    patch, grids = as_text(small).split(), []
    for top, left in product([0, len(large) - len(small)], [0, len(large[0]) - len(small[0])]):
        rows = as_text(large).split()
        for row, symbols in enumerate(patch, start=top):
            rows[row] = rows[row][:left] + symbols + rows[row][left + len(symbols) :]
        grids.append(puzzle.solver.parse(as_text(rows)))
    return grids


@cache
def puzzle_like(puzzle: Puzzle) -> list[Any]:
    """Small squares with no dots, in an order of which any first part is a fair sample."""
    rng = Random(puzzle.day)
    grids = [made(puzzle, rng, side, side) for side in [5, 6, 7, 6, 8, 5, 7, 9, 6, 12] * 7]
    special = [made_puzzle_like(puzzle, grid) for grid in designed(puzzle) if len(grid[0]) > 4]
    return grids[:24] + special + grids[24:]


@cache
def square(puzzle: Puzzle, side: int, seed: int = 0) -> Any:
    """A larger grid, with enough in it that any common mistake changes its answer."""
    return made(puzzle, Random(f"{side} {seed}"), side, side)


def oddities(puzzle: Puzzle, grid: Any) -> set[str]:
    """What is true of a real input, and false of this grid."""
    rows, cols = len(grid), len(grid[0])
    holds = {
        "is square": rows == cols,
        "has no dots": set(as_text(grid)) <= {*puzzle.symbols, "\n"},
        "is not tiny": min(rows, cols) >= LEAST_SIDE,
    }
    return {claim for claim in holds if not holds[claim]}


@cache
def unusual(puzzle: Puzzle) -> dict[str, list[Any]]:
    """For each thing that is true of a real input, some grids of which only that is false."""
    rng = Random(puzzle.day)
    shapes = (7, 14), (14, 7), (5, 9), (9, 5), (8, 18), (18, 8)
    dotted = [made(puzzle, rng, side, side, has_dots=True) for side in (8, 9, 10) * 4]
    return {
        "is square": [made(puzzle, rng, *shape) for shape in shapes],
        "has no dots": [grid for grid in dotted if oddities(puzzle, grid)],
        "is not tiny": [made(puzzle, rng, side, side) for side in (1, 3, 2)],
    }


@cache
def any_shape(puzzle: Puzzle) -> list[Any]:
    """Grids of all small shapes, some with dots, smallest first."""
    rng = Random(puzzle.day)
    grids = [*designed(puzzle), made(puzzle, rng, 12, 14), made(puzzle, rng, 14, 12)]
    for _ in range(GENERATED):
        rows, cols = rng.randint(2, 8), rng.randint(4, 9)
        grids.append(made(puzzle, rng, rows, cols, has_dots=rng.random() < 1 / 3))
    return by_size(grids)


def letter_grids() -> list[day04.Grid]:
    return any_shape(WORD_SEARCH)


def height_grids() -> list[day10.Grid]:
    slope = [[min(9, row + col) for col in range(10)] for row in range(10)]
    return [*any_shape(HEIGHT_MAP), slope]


def number_grids(highest: int) -> list[list[list[int]]]:
    """Three grids of every shape up to 5x5, holding whole numbers from 0 to `highest`."""
    rng, grids = Random(f"{highest} 0"), []
    for rows in range(1, 6):
        for cols in [1, 2, 3, 4, 5] * 3:
            grids.append([[rng.randint(0, highest) for _ in range(cols)] for _ in range(rows)])
    return by_size(grids)
