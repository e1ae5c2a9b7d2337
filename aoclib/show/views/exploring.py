"""A search for paths in any puzzle: on its grid if it has one, and otherwise as a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from aoclib.common.require import is_a_test
from aoclib.common.wording import brief, count, listed
from aoclib.record.columns import NEVER, Coded, Texts, plain
from aoclib.record.costs import CostLog, written_amounts
from aoclib.record.explorations import record_exploration
from aoclib.record.observing import Answers
from aoclib.record.problem import Problem
from aoclib.record.searches import Recording, SearchLog
from aoclib.show.board import Board
from aoclib.show.draw.palette import by_distance
from aoclib.show.marks import Layer, layer
from aoclib.show.timeline import Timeline
from aoclib.show.views.any_grid import board_of, number_layers, shaded_over
from aoclib.show.views.questions import cost_questions, exploring_questions
from aoclib.show.views.search import (
    cell_labels,
    map_layers,
    search_timeline,
    waiting_shelf,
    with_questions,
)
from aoclib.show.views.shelves import label_of
from aoclib.show.views.tree_drawing import TreeDrawing
from aoclib.show.views.view import View

CAME_FROM = "came_from notes the place from which each was first reached."
NUMBERS = "The number on a place is how many moves the search took to get there."
CAME_FROM_BY_COST = (
    "That number is the cost of the cheapest way found to it, plus its estimate if there is one. "
    "came_from notes where that way comes from."
)
COSTS = "The number on the map is the cost alone."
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
    "cut": "given up for a cheaper way",
    "more": "more at that level, not drawn",
}


@dataclass(frozen=True)
class Exploring(View):
    problem: Problem
    answers: Answers
    quiz: bool
    own_title: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", self.problem.grid)

    def timelines(self) -> list[Timeline]:
        answers = self.answers
        recording = record_exploration(self.problem, answers)
        if self.grid:
            timeline = grid_timeline(
                self.title(), recording, board_of(self.grid), self.goal_cells(recording)
            )
            timeline = replace(timeline, legend={**timeline.legend, **ENDS})
        else:
            timeline = tree_timeline(self.title(), recording)
        timeline = replace(
            timeline, work=work_of(recording, has_a_goal=self.problem.goal is not None)
        )
        if answers.stopped:
            stressed = {len(timeline) - 1: answers.stopped}
            timeline = replace(timeline, stressed=stressed, work="It did not finish")
        if answers.is_faulty:
            return [replace(timeline, stops=[len(timeline) - 1])]
        if self.quiz:
            are_cells = bool(self.problem.grid_of_places)
            if isinstance(recording.log, CostLog):
                questions = cost_questions(recording.log, answers, are_cells)
            else:
                questions = exploring_questions(timeline.steps, answers.first_answers, are_cells)
            timeline = with_questions(timeline, recording.log, questions)
        return [timeline]

    def goal_cells(self, recording: Recording) -> Any:
        """The cells to mark as goals. Of those that pass a test, only the one reached is known."""
        goal = self.problem.goal
        if goal is None or is_a_test(goal):
            return recording.log.cells[list(recording.path[-1:])]
        return [self.answers.cell_of.get(goal, goal)]

    def title(self) -> str:
        problem, starts = self.problem, self.answers.places[: self.answers.starts]
        search = "A*" if problem.estimate else "Dijkstra" if problem.cost else "Breadth-first"
        origin = listed(map(brief, starts)) if len(starts) < 4 else count(len(starts), "start")
        title = f"{search} from {origin}"
        if problem.goal is not None:
            title += " to a goal" if is_a_test(problem.goal) else f" to {brief(problem.goal)}"
        for argument, words in ("neighbors", "by"), ("estimate", "guided by"):
            name = getattr(getattr(problem, argument), "__name__", "")
            if name.isidentifier() and name != argument:
                title += f", {words} {name}"
        title = self.own_title or title
        is_cut_off = self.answers.stopped and not self.answers.is_faulty
        return f"{title} (cut off)" if is_cut_off else title


def grid_timeline(title: str, recording: Recording, board: Board, goals: Any) -> Timeline:
    log = recording.log
    board.magnified = 7  # With room for numbers of three digits.
    colours = by_distance(log.distances, log.distances.max())
    visited, marks = shading(board, log, colours), map_layers(recording, colours)
    layers = [
        visited,
        *(with_small_returns(marks, board, visited) if log.cell_of else marks),
        *(some for numbers in number_marks(recording) for some in number_layers(board, numbers)),
        layer("start", log.cells[: log.joins[0]]),
        layer("goal", goals),
    ]
    timeline = search_timeline(title, recording, board, layers)
    legend, rules = {**timeline.legend, "trail": "the path to it"}, [CAME_FROM, NUMBERS]
    if isinstance(log, CostLog):
        legend |= {"visited": "visited, cheap to dear", "cheaper": "reached again for less"}
        rules = [CAME_FROM_BY_COST, COSTS]
    if log.cell_of:
        legend["returning"] = "frontier, in a visited cell"
    if " " not in board.symbols.table:  # Then every distance is a badge.
        legend["count"] = f"{'cost' if isinstance(log, CostLog) else 'moves'} to get there"
    labels = place_labels(log) if log.cell_of else cell_labels(log)
    return replace(
        timeline,
        shelves=[waiting_shelf(log, with_priorities(labels, log), colours, board)],
        legend=legend,
        rules=[*timeline.rules, *rules],
        poster=len(timeline) - 1 if recording.path or len(timeline) < 100 else len(timeline) // 2,
    )


def number_marks(recording: Recording) -> list[Layer]:
    """The distances to write. Where places share a cell, only some of them get one."""
    log = recording.log
    numbers = layer("number", log.cells, labels=log.written_distances)
    if not log.cell_of:
        return [replace(numbers, since=log.joined, until=log.best_until)]
    path = np.array(recording.path, int)
    read_at = len(log.taken) + np.arange(len(path))[::-1] - 1
    _, arrivals = np.unique(log.cells[path], axis=0, return_index=True)
    on_the_path = replace(numbers.only(path), since=read_at.clip(min=len(log.taken)))
    return [replace(numbers, since=log.left, until=log.left + 1), on_the_path.only(arrivals)]


def with_small_returns(layers: list[Layer], board: Board, visited: Layer) -> Iterator[Layer]:
    """The same layers, with just a dot for a place that waits in a visited cell."""
    visited_at = np.full(len(board.cells), NEVER)
    visited_at[board.index_of(visited.cells)] = visited.since
    for some in layers:
        if some.kind in ("waiting", "cheaper"):
            change = visited_at[board.index_of(some.cells)]
            yield replace(some, kind="returning", since=np.maximum(some.since, change))
            some = replace(some, until=np.minimum(some.until, change))
        yield some


def shading(board: Board, log: SearchLog, colours: Coded[str]) -> Layer:
    """The shading of the visited cells. Each has the shade of the first entry taken there."""
    taken = log.taken[1 : log.turns + 1]
    _, firsts = np.unique(board.index_of(log.cells[taken]), return_index=True)
    shades = shaded_over(board, log.cells, colours)
    return layer("visited", log.cells, colours=shades, since=log.left).only(np.sort(taken[firsts]))


def place_labels(log: SearchLog) -> Texts:
    return plain(map(label_of, log.places))


def with_priorities(labels: Texts, log: SearchLog) -> Texts:
    """The queue's labels with each priority added, as in "3,4 (12)", if it has costs."""
    if not isinstance(log, CostLog):
        return labels
    entries, priorities = np.arange(len(labels)), written_amounts(log.priorities)
    template = Coded(["{place} ({priority})"], np.zeros_like(entries))
    named = {"place": entries, "priority": len(labels) + priorities.codes}
    return Texts(template, named=named, names=labels.followed_by(priorities.table))


def tree_timeline(title: str, recording: Recording) -> Timeline:
    log = recording.log
    labels = with_priorities(place_labels(log), log)
    colours = by_distance(log.distances, log.distances.max())
    tree = TreeDrawing(recording, labels, colours)
    layers = tree.layers(reached=recording.path[-1:])
    timeline = search_timeline(title, recording, tree.board, layers)
    return replace(
        timeline,
        shelves=[waiting_shelf(log, labels, colours, tree.board)],
        scroll=tree.top_rows(),
        legend=TREE_LEGEND,
        rules=[
            *timeline.rules,
            CAME_FROM_BY_COST if isinstance(log, CostLog) else CAME_FROM,
            IN_A_TREE,
        ],
        poster=len(timeline) - 1,
    )


def work_of(recording: Recording, has_a_goal: bool) -> str:
    log, path = recording.log, recording.path
    work = f"{log.turns:,} taken, longest {log.container} {log.lengths.max():,}"
    if not has_a_goal:
        return f"In all: {work}"
    outcome = f"a path of {count(len(path) - 1, 'move')}" if path else "no path"
    if path and isinstance(log, CostLog):
        outcome = f"a path that costs {log.written_distances[path[-1]]}"
    return f"In all: {outcome}, {work}"
