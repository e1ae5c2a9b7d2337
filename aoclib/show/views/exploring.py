"""A search for paths in any puzzle: on its grid if it has one, and otherwise as a tree."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from aoclib.record.asking import Answers
from aoclib.record.columns import NEVER, Coded, plain
from aoclib.record.explorations import record_exploration
from aoclib.record.searches import Recording
from aoclib.search import Place
from aoclib.show.board import Board
from aoclib.show.draw.palette import by_distance
from aoclib.show.marks import layer
from aoclib.show.reel import Reel
from aoclib.show.views.any_grid import board_of, number_layers
from aoclib.show.views.questions import exploring_questions
from aoclib.show.views.search import (
    cell_labels,
    map_layers,
    search_reel,
    waiting_shelf,
    with_questions,
)
from aoclib.show.views.shelves import label_of
from aoclib.show.views.tree_drawing import TreeDrawing
from aoclib.show.views.view import View
from aoclib.wording import brief, count, listed

CAME_FROM = "came_from notes the place from which each was first reached."
NUMBERS = "The number on a place is how many moves the search took to get there."
IN_A_TREE = (
    "In the tree, each place hangs from the place that added it, and the number at the left is "
    "its distance in moves."
)
ENDS = {"start": "start", "goal": "goal"}
TREE_LEGEND = {
    "node": "visited",
    "waiting": "frontier",
    "current": "current",
    "route": "the path to it",
    "centre": "goal",
    "more": "more at that level, not drawn",
}


@dataclass(frozen=True)
class Exploring(View):
    grid: Any  # Or None.
    name: str  # Of the `neighbors` function.
    answers: Answers
    goal: Place
    quiz: bool

    def reels(self) -> list[Reel]:
        answers = self.answers
        recording = record_exploration(answers, self.goal, on_a_grid=bool(self.grid))
        if self.grid:
            reel = grid_reel(self.title(), recording, board_of(self.grid), self.goal)
            reel = replace(reel, legend={**reel.legend, **ENDS})
        else:
            reel = tree_reel(self.title(), recording, self.goal)
        if answers.stopped:
            stressed = {len(reel) - 1: answers.stopped}
            reel = replace(reel, stressed=stressed, work="It did not finish")
        if answers.is_faulty:
            return [replace(reel, stops=[len(reel) - 1])]
        if self.quiz:
            questions = exploring_questions(reel.steps, answers.first_answers, bool(self.grid))
            reel = with_questions(reel, recording.log, questions)
        return [reel]

    def title(self) -> str:
        starts = self.answers.places[: self.answers.starts]
        origin = listed(map(brief, starts)) if len(starts) < 4 else count(len(starts), "start")
        title = f"Breadth-first from {origin}"
        if self.goal is not None:
            title += f" to {brief(self.goal)}"
        if self.name.isidentifier() and self.name != "neighbors":
            title += f", by {self.name}"
        is_cut_off = self.answers.stopped and not self.answers.is_faulty
        return f"{title} (cut off)" if is_cut_off else title


def grid_reel(title: str, recording: Recording, board: Board, goal: Place) -> Reel:
    log = recording.log
    furthest = log.moves.max()
    board.magnified = 7  # With room for numbers of three digits.
    colours = by_distance(log.moves, furthest)
    numbers = Coded([str(moves) for moves in range(furthest + 1)], log.moves)
    layers = [
        *map_layers(recording, colours),
        *number_layers(board, log.cells, numbers, np.where(log.repeats, NEVER, log.joined)),
        layer("start", log.cells[: log.joins[0]]),
        layer("goal", [] if goal is None else [goal]),
    ]
    reel = search_reel(title, recording, board, layers)
    legend = {**reel.legend, "trail": "the path to it"}
    if " " not in board.symbols.table:  # Then every distance is a badge.
        legend["count"] = "moves to get there"
    return replace(
        reel,
        shelves=[waiting_shelf(log, cell_labels(log), colours, board)],
        legend=legend,
        rules=[*reel.rules, CAME_FROM, NUMBERS],
        work=work_of(recording, goal),
        poster=len(reel) - 1 if recording.path or len(reel) < 100 else len(reel) // 2,
    )


def tree_reel(title: str, recording: Recording, goal: Place) -> Reel:
    log = recording.log
    labels = plain(map(label_of, log.places))
    colours = by_distance(log.moves, log.moves.max())
    tree = TreeDrawing(recording, labels, colours)
    layers = tree.layers(reached=recording.path[-1:])
    reel = search_reel(title, recording, tree.board, layers)
    return replace(
        reel,
        shelves=[waiting_shelf(log, labels, colours, tree.board)],
        scroll=tree.top_rows(),
        legend=TREE_LEGEND,
        rules=[*reel.rules, CAME_FROM, IN_A_TREE],
        work=work_of(recording, goal),
        poster=len(reel) - 1,
    )


def work_of(recording: Recording, goal: Place) -> str:
    log, path = recording.log, recording.path
    work = f"{log.turns:,} taken, longest {log.holder} {log.lengths.max():,}"
    if goal is None:
        return f"In all: {work}"
    outcome = f"a path of {count(len(path) - 1, 'move')}" if path else "no path"
    return f"In all: {outcome}, {work}"
