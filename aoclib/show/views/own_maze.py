"""A learner's own search, in a maze whose walls can be painted."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from aoclib import maze
from aoclib.record.columns import NEVER, plain
from aoclib.record.learner.runs import record_function
from aoclib.record.paths import is_list_of_cells, is_move, path_fault
from aoclib.require import place_fault
from aoclib.show.marks import Layer, Mark, layer, layers_of
from aoclib.show.reel import Reel
from aoclib.show.views.any_grid import board_of, distance_layers
from aoclib.show.views.maze import Maze
from aoclib.show.views.replay import Replayed
from aoclib.wording import count

OUR_SOLUTIONS = "aoclib.practice.exercises"
LEGEND = {"visited": "its number, low to high", "trail": "the moves returned"}


@dataclass(frozen=True)
class OwnMaze(Maze):
    def reels(self) -> list[Reel]:
        name, board = getattr(self.search, "__name__", "your search"), board_of(self.grid)
        if str(getattr(self.search, "__module__", "")).startswith(OUR_SOLUTIONS):
            # Where our solution stands in for theirs, its lines would give the task away.
            result = self.search(self.grid)
            title, blank = f"What our {name} returns", plain([""])
            reel = Reel(title=title, board=board, sentences=blank, steps=[result], result=result)
        else:
            [reel] = Replayed(name, board.text, record_function(self.search, self.grid)).reels()
        last = len(reel) - 1
        layers = [some for some in reel.layers if some.kind != "count"]
        layers.append(layer("start", maze.locate(self.grid, "S")))
        layers.append(layer("goal", maze.locate(self.grid, "G")))
        numbers = [mark for some in reel.layers if some.kind == "count" for mark in some.marks()]
        # Their numbers stay, so that a walk back can be followed after the search has returned.
        gone = max((mark.until for mark in numbers), default=0)
        numbers = [m._replace(until=NEVER) if m.until == gone else m for m in numbers]
        sentence = reel.sentences[last]
        if self.is_dict_of_numbers(reel.result):
            sentence = f"It returns a number for {count(len(reel.result), 'place')}."
            numbers = [mark._replace(until=min(mark.until, last)) for mark in numbers]
            numbers += (
                Mark("count", cell, label=str(n), since=last) for cell, n in reel.result.items()
            )
        elif is_list_of_cells(reel.result, self.grid):
            sentence = self.about_the_path(reel.result)
            layers += self.path_layers(reel.result, last)
        reel = replace(
            reel,
            layers=[*layers, *distance_layers(board, [m for m in numbers if self.is_cell(m.cell)])],
            sentences=plain([*(reel.sentences[step] for step in range(last)), sentence]),
            legend={kind: text for kind, text in reel.legend.items() if kind != "count"} | LEGEND,
            poster=last,
        )
        return [reel]

    def is_cell(self, value: Any) -> bool:
        return not place_fault(value, self.grid)

    def is_dict_of_numbers(self, result: Any) -> bool:
        if not isinstance(result, dict):
            return False
        return all(self.is_cell(key) and type(number) is int for key, number in result.items())

    def about_the_path(self, path: list[Any]) -> str:
        if fault := path_fault(self.grid, path):
            return f"It returns {count(len(path), 'place')}, which is no path from S to G: {fault}."
        return f"It returns a path of {count(len(path) - 1, 'move')}."

    def path_layers(self, path: list[Any], step: int) -> list[Layer]:
        moves = [move for move in pairwise(path) if is_move(self.grid, *move)]
        return layers_of(Mark("trail", *move, since=step) for move in moves)
