"""A learner's own search, in a maze whose walls can be clicked."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, TypeGuard

from aoclib.grid import Cell
from aoclib.record.learner.runs import record_function
from aoclib.record.paths import is_list_of_cells, is_move, path_fault
from aoclib.require import place_fault
from aoclib.show.scene import Board, Mark, Reel, Scene, in_use
from aoclib.show.views.any_grid import number_marks
from aoclib.show.views.maze import Maze
from aoclib.show.views.replay import Replayed
from aoclib.wording import count

OUR_SOLUTIONS = "aoclib.practice.exercises"


@dataclass(frozen=True)
class OwnMaze(Maze):
    def reels(self) -> list[Reel]:
        name, board = getattr(self.search, "__name__", "your search"), self.board()
        if str(getattr(self.search, "__module__", "")).startswith(OUR_SOLUTIONS):
            return [self.only_the_result(board)]
        recording = record_function(self.search, self.grid)
        [reel] = Replayed(name, board.text, recording).reels()
        scenes = [replace(scene, marks=self.with_numbers(scene, board)) for scene in reel.scenes]
        scenes[-1] = self.with_result(scenes[-1], reel.result)
        meanings = {**reel.legend, "trail": "the moves returned"}
        meanings["number"] = meanings.pop("count", "its number")
        legend = in_use(meanings, scenes)
        return [replace(reel, scenes=scenes, legend=legend, poster=len(scenes) - 1)]

    def only_the_result(self, board: Board) -> Reel:
        """Where our solution stands in for theirs, its lines would give the task away."""
        result = self.search(self.grid)
        scenes = [self.with_result(Scene("", board.extent), result)]
        title = f"What our {self.search.__name__} returns"
        return Reel(title=title, board=board, scenes=scenes, steps=[result], result=result)

    def with_numbers(self, scene: Scene, board: Board) -> list[Mark]:
        """The floor is blank, so their numbers can stand in the cells themselves."""
        badges = [mark for mark in scene.marks if mark.kind == "count" and self.is_cell(mark.cell)]
        others = [mark for mark in scene.marks if mark.kind != "count"]
        return others + number_marks(board, {badge.cell: badge.label for badge in badges})

    def is_cell(self, value: Any) -> TypeGuard[Cell]:
        return not place_fault(value, self.grid)

    def with_result(self, scene: Scene, result: Any) -> Scene:
        if isinstance(result, dict) and all(
            self.is_cell(k) and type(n) is int for k, n in result.items()
        ):
            sentence = f"It returns a number for {count(len(result), 'place')}."
            return replace(scene, marks=number_marks(self.board(), result), sentence=sentence)
        if is_list_of_cells(result, self.grid):
            moves = [move for move in pairwise(result) if is_move(self.grid, *move)]
            marks = [*scene.marks, *(Mark("trail", *move) for move in moves)]
            sentence = f"It returns a path of {count(len(result) - 1, 'move')}."
            if fault := path_fault(self.grid, result):
                places = count(len(result), "place")
                sentence = f"It returns {places}, which is no path from S to G: {fault}."
            return replace(scene, marks=marks, sentence=sentence)
        return scene
