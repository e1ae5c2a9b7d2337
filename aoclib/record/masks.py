"""The array solver recorded: one step for each slide of a mask, and for each `&`."""

from typing import NamedTuple

import numpy as np

from aoclib import day04, fast
from aoclib.common.wording import count
from aoclib.grid import LETTERS, Cell, GridError, as_text

WORD = "XMAS"
TERMS = "X", "& M slid 1", "& A slid 2", "& S slid 3"


class MaskStep(NamedTuple):
    starts: list[Cell]  # Where a word could still start.
    letter: str  # The mask that is sliding, if one is.
    mask: list[Cell]
    expression: tuple[str, ...]
    sentence: str


def record_masks(grid: day04.Grid, direction: Cell) -> list[MaskStep]:
    """`fast.word_starts`, given one more of the masks each time."""
    if direction not in day04.DIRECTIONS:
        raise GridError(f"{direction} is not one of the eight directions, such as (0, 1)")
    cells, down = fast.flatten(as_text(grid), LETTERS)
    masks, offset = fast.letter_masks(cells), direction[0] * down + direction[1]

    def true_cells(mask: fast.Array) -> list[Cell]:
        return [divmod(index, down) for index in np.flatnonzero(mask).tolist()]

    def slid(mask: fast.Array, distance: int) -> list[Cell]:
        cells = true_cells(fast.shifted(mask, distance * offset, down))
        # In one long row a slide also brings letters round from the next row. The & of the
        # masks before has already ruled those cells out, so they are not drawn.
        columns, across = range(len(grid[0])), distance * direction[1]
        return [(row, col) for row, col in cells if col in columns and col + across in columns]

    steps: list[MaskStep] = []
    for k, letter in enumerate(WORD):
        if k > 0:  # The X mask stays where it is.
            for distance in range(k + 1):
                mask, sentence = slid(masks[k], distance), sliding(letter, distance, direction)
                steps.append(steps[-1]._replace(letter=letter, mask=mask, sentence=sentence))
        starts = true_cells(fast.word_starts(masks[: k + 1], offset, down))
        sentence = narrowed(WORD[: k + 1], len(starts), direction)
        steps.append(MaskStep(starts, "", [], TERMS[: k + 1], sentence))
    return steps


def sliding(letter: str, distance: int, direction: Cell) -> str:
    backwards = day04.DIRECTIONS[-direction[0], -direction[1]]
    if not distance:
        return f"The {letter} mask is true on every {letter}. Next it slides {backwards}."
    return (
        f"The {letter}s slide {count(distance, 'cell')} {backwards}. So a small {letter} now means "
        f"that there is an {letter} that far away, going {day04.DIRECTIONS[direction]}."
    )


def narrowed(letters: str, starts: int, direction: Cell) -> str:
    left = count(starts, "cell")
    if len(letters) == 1:
        return f"The X mask is true wherever a word could start: {left}."
    so_far = f"{letters} going {day04.DIRECTIONS[direction]}"
    return f"One & keeps the starts that the mask covers: {left} with {so_far}."
