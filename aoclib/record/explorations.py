"""A search for paths, recorded: the search itself, and then the path read back from the goal."""

from collections.abc import Callable
from functools import cache
from inspect import unwrap
from types import FrameType
from typing import Any

import numpy as np

from aoclib import maze, search
from aoclib.common.require import plain_places
from aoclib.record.columns import Array
from aoclib.record.costs import CostLog
from aoclib.record.narration import narrated
from aoclib.record.observing import Answers
from aoclib.record.problem import Problem
from aoclib.record.searches import NO_ENTRY, Recording, SearchLog, record_search, source_of_loop
from aoclib.record.tracing import follow
from aoclib.search import Place

MazeSearch = Callable[[maze.Maze], list[Place]]


def record_maze(loop: MazeSearch, walls: maze.Maze) -> Recording:
    log, result = record_search(loop, walls)
    path = log.trail(log.taken[-1])
    sentences = narrated(log, path, maze.locate(walls, "G"), are_cells=True)
    return Recording(log, sentences, result, path)


def record_exploration(problem: Problem, answers: Answers) -> Recording:
    """The run of one of the loops in `search`, in which someone's functions gave these answers.

    It needs no tracing, which is slow, since the answers say what joined and what was taken.
    """
    if problem.has_costs:
        log: SearchLog = cheapest_first_log(answers, problem.grid_of_places)
        known = log.taken[1 : log.turns + 1]  # What still waits might yet be reached for less.
    else:
        log = breadth_first_log(answers)
        known = np.arange(len(log.places))
    places = map(log.places.__getitem__, known.tolist())
    result = dict(zip(places, log.distances[known].tolist(), strict=True))
    path = [] if answers.stopped else log.trail(log.taken[-1])
    are_cells = bool(problem.grid_of_places)
    sentences = narrated(log, path, problem.goal, are_cells, answers.stopped)
    return Recording(log, sentences, None if answers.is_faulty else result, path)


def breadth_first_log(answers: Answers) -> SearchLog:
    """The log of a breadth-first search, whose places leave in the order that they joined."""
    answered = len(answers.new)
    taken = range(min(answered + 1, len(answers.places)))
    return SearchLog(
        places=answers.places,
        parents=np.repeat(np.arange(NO_ENTRY, answered), [answers.starts, *answers.new]),
        **steps_of(search.breadth_first, answers, np.array(taken), answers.new),
    )


def cheapest_first_log(answers: Answers, grid: Any) -> CostLog:
    offers, taken = answers.offers, np.array(answers.taken)
    # If it was stopped, its last turn was not finished, and so adds nothing.
    is_cut_short = answers.stopped and answers.taken[-1] in offers.parents
    end = offers.parents.index(answers.taken[-1]) if is_cut_short else len(offers.estimates)
    parents = np.array(offers.parents[:end])
    offers_from = np.bincount(parents + 1, minlength=end + 1)[1:]
    return CostLog(
        places=plain_places(offers.places[:end], grid),
        parents=parents,
        replaces=np.array(offers.replaces[:end]),
        spent=np.array(offers.spent[:end]),
        estimates=np.array(offers.estimates[:end]),
        **steps_of(search.cheapest_first, answers, taken, offers_from[taken].tolist()),
    )


def steps_of(loop: Any, answers: Answers, taken: Array, joins: list[int]) -> dict[str, Any]:
    """The fields of a log that are alike for both loops. `joins` has a number for each turn."""
    lines = typical_lines(loop)
    turns = [
        lines["adds" if new else "adds none" if given else "has no neighbours"]
        for given, new in zip(answers.given, joins, strict=False)
    ]
    if answers.stopped:
        turns[len(taken) - 1 :] = [frozenset()]
    elif len(turns) < len(taken):
        turns.append(lines["takes the goal"])
    else:
        turns.append(lines["ends"])
        taken = np.append(taken, NO_ENTRY)
    return {
        "loop": loop,
        "container": "queue",
        "taken": np.append(NO_ENTRY, taken),
        "lines": [lines["begins"], *turns],
        "found": [0] * (len(turns) + 1),
        "cell_of": answers.cell_of,
    }


@cache
def typical_lines(loop: Callable[..., Any]) -> dict[str, frozenset[int]]:
    """The lines that a loop runs in each kind of step, traced in a tiny puzzle."""
    links = {"a": ["b", "c"], "b": ["a"], "c": []}
    named = {"cost": lambda *move: 1} if loop is search.cheapest_first else {}

    def lines_by_step(goal: Place) -> list[frozenset[int]]:
        steps: list[set[int]] = [set()]

        def on_line(frame: FrameType) -> None:
            if frame.f_lineno == source_of_loop(loop).loop:
                steps.append(set())
            steps[-1].add(frame.f_lineno)

        follow(unwrap(loop), (["a"], links.get, goal), on_line, **named)
        return list(map(frozenset, steps))

    kinds = "begins", "adds", "adds none", "has no neighbours", "ends"
    lines = dict(zip(kinds, lines_by_step(None), strict=True))
    return lines | {"takes the goal": lines_by_step("a")[-1]}
