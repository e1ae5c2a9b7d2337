"""The array solver's four letter masks, slid over each other until the words are left."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aoclib import day04, fast
from aoclib.generate import as_text
from aoclib.grid import LETTERS, Cell, GridError
from aoclib.record.wording import count
from aoclib.show.scene import Board, Chip, Mark, Panning, Reel, Scene, Shelf
from aoclib.show.views.words import word_mark


class MaskStep(NamedTuple):
    starts: list[Cell]  # Where a word could still start.
    letter: str  # The mask that is sliding, if one is.
    mask: list[Cell]
    expression: tuple[str, ...]
    sentence: str


def record_masks(grid: day04.Grid, direction: Cell) -> list[MaskStep]:
    if direction not in day04.DIRECTIONS:
        raise GridError(f"{direction} is not one of the eight directions, such as (0, 1)")
    cells, down = fast.flatten(as_text(grid), LETTERS)
    offset, heading = direction[0] * down + direction[1], day04.DIRECTIONS[direction]
    backwards = day04.DIRECTIONS[-direction[0], -direction[1]]

    def slid(letter: str, distance: int) -> fast.Array:
        return fast.shifted(cells == ord(letter), distance * offset, down)

    def true_cells(mask: fast.Array) -> list[Cell]:
        return [divmod(int(index), down) for index in np.flatnonzero(mask)]

    starts, terms = slid("X", 0), ["X"]
    sentence = (
        f"The X mask is true wherever a word could start: {count(int(starts.sum()), 'cell')}."
    )
    steps = [MaskStep(true_cells(starts), "", [], tuple(terms), sentence)]
    for place, letter in enumerate("MAS", start=1):
        for distance in range(place + 1):
            sentence = f"The {letter} mask is true on every {letter}. Next it slides {backwards}."
            if distance:
                sentence = (
                    f"Slid {count(distance, 'cell')} {backwards}, the mask marks each cell "
                    f"that has an {letter} that far away, going {heading}."
                )
            mask = true_cells(slid(letter, distance))
            steps.append(MaskStep(true_cells(starts), letter, mask, tuple(terms), sentence))
        starts = starts & slid(letter, place)
        terms.append(f"& {letter} slid {place}")
        left = count(int(starts.sum()), "cell")
        so_far = f"{'XMAS'[: place + 1]} going {heading}"
        sentence = f"One & keeps the starts that the mask covers: {left} with {so_far}."
        steps.append(MaskStep(true_cells(starts), "", [], tuple(terms), sentence))
    return steps


@dataclass(frozen=True)
class Masks(Panning):
    direction: Cell

    def reels(self) -> list[Reel]:
        board, steps = Board(self.grid), record_masks(self.grid, self.direction)
        window = board.window(self.centre)
        words = [(*cell, *self.direction) for cell in steps[-1].starts]
        scenes = []
        for step in steps:
            marks = [Mark("waiting", cell) for cell in step.starts if window.holds(cell)]
            if step is steps[-1]:
                marks = [word_mark(word) for word in words if window.grown(3).holds(word[:2])]
            marks += (
                Mark("mask", cell, None, step.letter) for cell in step.mask if window.holds(cell)
            )
            counters = {"possible starts": f"{len(step.starts):,}"}
            shelves = [Shelf("starts", tuple(map(Chip, step.expression)))]
            scenes.append(Scene(step.sentence, window, marks, counters, shelves))
        reel = Reel(
            title=f"Four masks find every XMAS going {day04.DIRECTIONS[self.direction]}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend={"waiting": "could start a word", "mask": "the sliding mask", "word": "a match"},
            overview=[word_mark(word, kind="thread") for word in words],
            result=len(words),
            poster=2,
        )
        return [reel]
