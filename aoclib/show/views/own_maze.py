"""A learner's own search, in a maze whose walls can be painted."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from aoclib.common.require import place_fault
from aoclib.common.wording import count
from aoclib.record.columns import NEVER, plain
from aoclib.record.learner.runs import record_function
from aoclib.record.paths import is_list_of_cells, is_move, path_fault
from aoclib.show.marks import Mark, layer, layers_of
from aoclib.show.timeline import Timeline
from aoclib.show.views.any_grid import board_of, distance_layers
from aoclib.show.views.exploring import ENDS
from aoclib.show.views.maze import Maze
from aoclib.show.views.replay import Replayed

OUR_SOLUTIONS = "aoclib.practice.exercises"
LEGEND = {"visited": "its number, low to high", "trail": "the moves returned"}


@dataclass(frozen=True)
class OwnMaze(Maze):
    def timelines(self) -> list[Timeline]:
        timeline, cut_short = self.replay()
        last, result = len(timeline) - 1, timeline.result
        # Their numbers are drawn afresh below, and tints for recent reads would muddy the shading.
        layers = [some for some in timeline.layers if some.kind not in ("count", "recent")]
        layers += [layer(kind, cell) for kind, cell in zip(ENDS, self.handles, strict=True)]
        numbers, sentence = self.numbers_in(timeline), timeline.sentences[last]
        if self.is_dict_of_numbers(result):
            sentence = f"{cut_short}It returns a number for {count(len(result), 'place')}."
            numbers = [mark._replace(until=min(mark.until, last)) for mark in numbers]
            numbers += [Mark("count", cell, label=str(result[cell]), since=last) for cell in result]
        elif is_list_of_cells(result, self.grid):
            sentence = cut_short + self.about_the_path(result)
            moves = [move for move in pairwise(result) if is_move(self.grid, *move)]
            layers += layers_of(Mark("trail", *move, since=last) for move in moves)
        for numbered in layers_of(numbers):
            layers += distance_layers(timeline.board, numbered)
        legend = {kind: meaning for kind, meaning in timeline.legend.items() if kind != "count"}
        timeline = replace(
            timeline,
            layers=layers,
            sentences=plain([*(timeline.sentences[step] for step in range(last)), sentence]),
            legend=legend | LEGEND | self.legend_of_ends(),
            poster=last,
        )
        return [timeline]

    def replay(self) -> tuple[Timeline, str]:
        """The replay of the search, and a sentence that says so if it leaves steps out."""
        name, board = getattr(self.search, "__name__", "your search"), board_of(self.grid)
        if not str(getattr(self.search, "__module__", "")).startswith(OUR_SOLUTIONS):
            recording = record_function(self.search, self.grid)
            [timeline] = Replayed(name, board.text, recording).timelines()
            return timeline, f"{recording.cut_short}. " if recording.cut_short else ""
        # Where our solution stands in for theirs, its lines would give the task away.
        title, result = f"What our {name} returns", self.search(self.grid)
        timeline = Timeline(
            title=title, board=board, sentences=plain([""]), steps=[result], result=result
        )
        return timeline, ""

    def numbers_in(self, timeline: Timeline) -> list[Mark]:
        """The replay's numbers on the maze. The last ones stay, so a walk back can be followed."""
        marks = [mark for some in timeline.layers if some.kind == "count" for mark in some.marks()]
        marks = [mark for mark in marks if self.is_cell(mark.cell)]
        gone = max((mark.until for mark in marks), default=0)
        return [mark._replace(until=NEVER) if mark.until == gone else mark for mark in marks]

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
