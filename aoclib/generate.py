"""Seeded grids of our own. Uniform noise holds few words and no trails, so they are planted."""

from collections.abc import Sequence
from random import Random

from aoclib.day04 import DIRECTIONS
from aoclib.grid import SOLVER_LIMIT, Cell, as_text, check_size

__all__ = ["as_text", "height_map", "word_search"]

Canvas = list[list[str]]
Pattern = dict[Cell, str]

STRAIGHT_MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DIAGONAL_MOVES = [(-1, -1), (-1, 1), (1, 1), (1, -1)]


def blank(rows: int, cols: int) -> Canvas:
    check_size(rows, cols, SOLVER_LIMIT)
    return [["."] * cols for _ in range(rows)]


def filled(rng: Random, canvas: Canvas, symbols: str) -> str:
    """The text of `canvas`, with random `symbols` where nothing was planted."""
    return as_text([rng.choice(symbols) if cell == "." else cell for cell in row] for row in canvas)


def word(rng: Random) -> Pattern:
    d_row, d_col = rng.choice(list(DIRECTIONS))
    return {(k * d_row, k * d_col): letter for k, letter in enumerate("XMAS")}


def cross(rng: Random, arms: Sequence[Cell] = DIAGONAL_MOVES) -> Pattern:
    tips = rng.choice(["MMSS", "SMMS", "SSMM", "MSSM"])
    return {(0, 0): "A", **dict(zip(arms, tips, strict=True))}


def plant(rng: Random, canvas: Canvas, pattern: Pattern) -> None:
    """Write `pattern` at a random place, unless it clashes with what is there.

    What runs off one edge comes in at the other, which sets traps for negative indices.
    """
    rows, cols = len(canvas), len(canvas[0])
    top, left = rng.randrange(rows), rng.randrange(cols)
    placed = {((top + row) % rows, (left + col) % cols): s for (row, col), s in pattern.items()}
    if all(canvas[row][col] in (".", symbol) for (row, col), symbol in placed.items()):
        for (row, col), symbol in placed.items():
            canvas[row][col] = symbol


def grow_trail(
    rng: Random, canvas: Canvas, moves: Sequence[Cell] = STRAIGHT_MOVES, wrap: bool = False
) -> None:
    """Try to lay a trail, sharing cells of the right height so that trails fork and meet."""
    rows, cols = len(canvas), len(canvas[0])
    walk: list[Cell] = []
    onward = [(rng.randrange(rows), rng.randrange(cols))]
    for height in "0123456789":
        free = [
            (row, col)
            for row, col in onward
            if 0 <= row < rows and 0 <= col < cols and (row, col) not in walk
            if canvas[row][col] in (".", height)
        ]
        if not free:
            return
        walk.append(rng.choice(free))
        onward = [(walk[-1][0] + d_row, walk[-1][1] + d_col) for d_row, d_col in moves]
        if wrap:
            onward = [(row % rows, col % cols) for row, col in onward]
    for (row, col), height in zip(walk, "0123456789", strict=True):
        canvas[row][col] = height


def word_search(rows: int = 140, cols: int = 140, seed: int = 0) -> str:
    """The text of a Day 4 grid as rich in words and crosses as a real input."""
    rng, canvas = Random(seed), blank(rows, cols)
    for _ in range(rows * cols * 2 // 3):
        plant(rng, canvas, word(rng) if rng.random() < 0.45 else cross(rng))
    return filled(rng, canvas, "XMAS")


def height_map(rows: int = 50, cols: int = 50, seed: int = 0) -> str:
    """The text of a Day 10 grid as rich in trails as a real input."""
    rng, canvas = Random(seed), blank(rows, cols)
    for _ in range(rows * cols):
        grow_trail(rng, canvas)
    return filled(rng, canvas, "0123456789")
