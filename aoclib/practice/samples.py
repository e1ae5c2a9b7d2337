"""The grids that solutions are tried on: designed edge cases and seeded small ones."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

from aoclib import day04, day10, generate
from aoclib.generate import CORNERS, SIDES

GENERATED = 150

DESIGNED_LETTERS = """
    X  A  XMAS  SAMX  X/M/A/S  XSAM  XMASAMX  XM/SA  M.S/.A./M.S  .M./MAS/.S.  M.S/.A./S.M
    M../.A./..S  .A./M.M/S.S  M.M/.A./M.M  MMM/MAS/SSS  X.../.M../..A./...S  X/M/A/S/A/M/X
    S..S..S/.A.A.A./..MMM../SAMXMAS/..MMM../.A.A.A./S..S..S
    X....../.M...../..A..../...S.../....A../.....M./......X
"""
DESIGNED_HEIGHTS = """
    0  9  0123456789  0987654321  9/8/7/6/5/4/3/2/1/0  0189/1276/9345  02468/13579
    9876543210123456789  0123456789876543210  010/723/754/767/798  012345678
"""


def shape(rng: Random, smallest: int) -> tuple[int, int]:
    rows = rng.randint(smallest, 8)
    return rows, max(rows, 4) if rng.random() < 0.25 else rng.randint(4, 9)


def letter_text(rng: Random) -> str:
    canvas = generate.blank(*shape(rng, 2))
    for _ in range(rng.randint(2, len(canvas) * len(canvas[0]))):
        pattern = rng.choice([generate.word(rng), generate.cross(rng), generate.cross(rng, SIDES)])
        generate.plant(rng, canvas, pattern)
    return generate.filled(rng, canvas, rng.choice(["XMAS", "XMAS", "XMAS.Q"]))


def height_text(rng: Random) -> str:
    canvas = generate.blank(*shape(rng, 3))
    moves = SIDES + CORNERS if rng.random() < 0.15 else SIDES
    wrap = rng.random() < 0.4
    for _ in range(40):
        generate.grow_trail(rng, canvas, moves, wrap)
    return generate.filled(rng, canvas, rng.choice(["0123456789", "0123456789", "."]))


def smallest_first(parse: Callable[[str], Any], designed: str, texts: list[str]) -> list[Any]:
    grids = map(parse, [*(rows.replace("/", "\n") for rows in designed.split()), *texts])
    return sorted(grids, key=lambda grid: len(grid) * len(grid[0]))


@cache
def letter_grids() -> list[day04.Grid]:
    rng = Random(4)
    texts = [letter_text(rng) for _ in range(GENERATED)]
    larger = [generate.word_search(12, 14), generate.word_search(14, 12)]
    return smallest_first(day04.parse, DESIGNED_LETTERS, texts + larger)


@cache
def height_grids() -> list[day10.Grid]:
    rng = Random(10)
    texts = [height_text(rng) for _ in range(GENERATED)]
    slope = generate.as_text([min(9, row + col) for col in range(10)] for row in range(10))
    larger = [slope, generate.height_map(12, 14), generate.height_map(14, 12)]
    return smallest_first(day10.parse, DESIGNED_HEIGHTS, texts + larger)


def number_grids(highest: int) -> list[list[list[int]]]:
    """Grids of every shape up to 5x5, holding whole numbers from 0 to `highest`."""
    rng = Random(highest)
    shapes = sorted(
        [(r, c) for r in range(1, 6) for c in range(1, 6)] * 3, key=lambda s: s[0] * s[1]
    )
    return [[[rng.randint(0, highest) for _ in range(c)] for _ in range(r)] for r, c in shapes]
