"""The array solver's four letter masks, slid over each other until the words are left."""

from dataclasses import dataclass

from aoclib import day04
from aoclib.grid import Cell
from aoclib.puzzles import WORD_SEARCH
from aoclib.record.masks import record_masks
from aoclib.show.scene import Board, Chip, Mark, Reel, Scene, Shelf, in_use
from aoclib.show.views.view import Panning
from aoclib.show.views.words import word_mark

RULES = "A mask marks every cell that holds one letter. & keeps the cells that two masks share."
LEGEND = {"waiting": "could start a word", "mask": "the sliding mask", "word": "a match"}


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
            mask = [cell for cell in step.mask if window.holds(cell)]
            marks += [Mark("mask", cell, label=step.letter) for cell in mask]
            counters = {"possible starts": f"{len(step.starts):,}"}
            shelves = [Shelf("starts", tuple(map(Chip, step.expression)))]
            scenes.append(Scene(step.sentence, window, marks, counters=counters, shelves=shelves))
        reel = Reel(
            title=f"Four masks find every XMAS going {day04.DIRECTIONS[self.direction]}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend=in_use(LEGEND, scenes),
            rules=[WORD_SEARCH.rules, RULES],
            overview=[word_mark(word, kind="thread") for word in words],
            result=len(words),
            poster=2,
        )
        return [reel]
