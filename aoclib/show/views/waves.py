"""Day 10's frontier from all trailheads at once, height by height."""

from dataclasses import dataclass

from aoclib import day10
from aoclib.common.puzzles import HEIGHT_MAP
from aoclib.common.wording import count
from aoclib.grid import Cell
from aoclib.record.columns import NEVER, plain
from aoclib.record.trails import Wave, record_waves
from aoclib.show.board import Board
from aoclib.show.draw.palette import shade_of
from aoclib.show.marks import Mark, layers_of
from aoclib.show.timeline import Timeline
from aoclib.show.views.trails import SUMMIT
from aoclib.show.views.view import View

RULES = "Each step shows the places of one height that trails reach, and how many lead to each."
LEGEND = {
    "waiting": "frontier",
    "count": "trails into it",
    "stream": "trails",
    "dead-end": "dead end",
    "summit": "summit",
}


@dataclass(frozen=True)
class Waves(View):
    grid: day10.Grid

    def timelines(self) -> list[Timeline]:
        board, waves = Board(self.grid), record_waves(self.grid)
        board.is_faint = board.is_large
        reached = [wave.trails for wave in waves if wave.trails] or [{(0, 0): 0}]
        busiest = max(reached[-1], key=reached[-1].__getitem__)
        timeline = Timeline(
            title="Rings from every trailhead",
            board=board,
            layers=layers_of([*frontier_marks(waves), *self.trail_marks(waves)]),
            sentences=plain(wave.sentence for wave in waves),
            counters={
                "height": range(len(waves)),
                "cells": [len(wave.trails) for wave in waves],
                "trails": [sum(wave.trails.values()) for wave in waves],
            },
            focus=[busiest] * len(waves),
            steps=waves,
            legend=LEGEND,
            rules=[HEIGHT_MAP.rules, RULES],
            work=f"In all: {count(sum(len(wave.trails) for wave in waves), 'cell')} reached",
            result=sum(waves[-1].trails.values()),
            poster=min(5, len(waves) - 1),
        )
        return [timeline]

    def trail_marks(self, waves: list[Wave]) -> list[Mark]:
        """Each step up, which fades once nothing beyond it is on the frontier."""
        marks = []
        highest: dict[Cell, int] = {}  # That a trail from each place gets to.
        for height, trails, _ in reversed(waves):
            colour = shade_of(height + 1, SUMMIT)
            for cell in trails:
                above = day10.uphill_neighbors(self.grid, cell)
                highest[cell] = max((highest[onward] for onward in above), default=height)
                for onward in above:
                    fades = NEVER if highest[onward] == SUMMIT else highest[onward] + 1
                    marks.append(Mark("stream", cell, onward, "", colour, height + 1, fades))
                    marks.append(Mark("dead-end", cell, onward, since=fades))
        return marks


def frontier_marks(waves: list[Wave]) -> list[Mark]:
    marks = []
    for height, trails, _ in waves:
        kind, colour = "summit" if height == SUMMIT else "waiting", shade_of(height, SUMMIT)
        for cell, number in trails.items():
            marks.append(Mark(kind, cell, None, "", colour, height, height + 1))
            marks.append(Mark("count", cell, None, str(number), "", height, height + 1))
    return marks
