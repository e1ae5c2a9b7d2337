"""The array solver's four letter masks, slid over each other until the words are left."""

from dataclasses import dataclass

from aoclib import day04
from aoclib.common.puzzles import WORD_SEARCH
from aoclib.grid import Cell
from aoclib.record.columns import coded, plain
from aoclib.record.masks import record_masks
from aoclib.show.board import Board
from aoclib.show.marks import layer, layers_of
from aoclib.show.timeline import Chip, Shelf, Timeline
from aoclib.show.views.view import View
from aoclib.show.views.words import word_mark

RULES = "A mask marks every cell that holds one letter. & keeps the cells that two masks share."
LEGEND = {"candidate": "could start a word", "mask": "the sliding mask", "word": "a match"}


@dataclass(frozen=True)
class Masks(View):
    grid: day04.Grid
    direction: Cell

    def timelines(self) -> list[Timeline]:
        steps = record_masks(self.grid, self.direction)
        words = [(*cell, *self.direction) for cell in steps[-1].starts]
        layers = layers_of(word_mark(word).at(len(steps) - 1) for word in words)
        for k, step in enumerate(steps[:-1]):
            layers.append(layer("candidate", step.starts, since=k, until=k + 1))
            layers.append(layer("mask", step.mask, labels=step.letter, since=k, until=k + 1))
        timeline = Timeline(
            title=f"Four masks find every XMAS going {day04.DIRECTIONS[self.direction]}",
            board=Board(self.grid),
            layers=layers,
            sentences=plain(step.sentence for step in steps),
            counters={"possible starts": [len(step.starts) for step in steps]},
            shelves=[coded(Shelf("starts", tuple(map(Chip, step.expression))) for step in steps)],
            focus=[words[0][:2]] * len(steps) if words else None,
            steps=steps,
            legend=LEGEND,
            rules=[WORD_SEARCH.rules, RULES],
            result=len(words),
            poster=2,
        )
        return [timeline]
