"""Day 10's frontier from all trailheads at once, height by height."""

from dataclasses import dataclass

from aoclib import day10
from aoclib.grid import Cell
from aoclib.puzzles import HEIGHT_MAP
from aoclib.record.trails import record_waves
from aoclib.show.scene import Board, Mark, Reel, Scene, in_use
from aoclib.show.views.view import Panning
from aoclib.wording import count

RULES = "Each step shows the places of one height that trails reach, and how many lead to each."


@dataclass(frozen=True)
class Waves(Panning):
    def reels(self) -> list[Reel]:
        board, waves = Board(self.grid), record_waves(self.grid)
        window = board.window(self.centre, 9)
        below: list[Cell] = []
        scenes = []
        for height, trails, sentence in waves:
            front = [cell for cell in trails if window.holds(cell)]
            marks = [
                *(Mark("visited", cell) for cell in below if window.holds(cell)),
                *(Mark("summit" if height == 9 else "waiting", cell) for cell in front),
                *(Mark("flow", a, b) for a in below for b in day10.uphill_neighbors(self.grid, a)),
                *(Mark("count", cell, None, str(trails[cell])) for cell in front),
            ]
            spots = [Mark("spot", cell, None, str(n)) for cell, n in trails.items()]
            counters = {
                "height": height,
                "cells": f"{len(trails):,}",
                "trails": f"{sum(trails.values()):,}",
            }
            scenes.append(Scene(sentence, window, marks, counters=counters, overview=spots))
            below = [cell for cell in trails if window.grown(1).holds(cell)]
        legend = {
            "waiting": "frontier",
            "count": "trails into the cell",
            "flow": "where they came from",
            "visited": "one lower",
            "summit": "summit",
        }
        reel = Reel(
            title="Rings from every trailhead",
            board=board,
            scenes=scenes,
            steps=waves,
            legend=in_use(legend, scenes),
            rules=[HEIGHT_MAP.rules, RULES],
            work=f"In all: {count(sum(len(wave.trails) for wave in waves), 'cell')} reached",
            result=sum(waves[-1].trails.values()),
            poster=min(2, len(scenes) - 1),
        )
        return [reel]
