"""A search for paths, recorded: the search itself, and then the path read back from the goal."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from aoclib import maze, search
from aoclib.record.asking import Answers
from aoclib.record.columns import Coded, Texts, filled, literal, plain
from aoclib.record.searches import NO_ENTRY, Recording, SearchLog, record_search
from aoclib.search import Place
from aoclib.wording import brief, count, listed

MazeSearch = Callable[[maze.Maze], list[Place]]

MOST_NAMED = 4  # In a sentence. More new places than this are only counted.
# By the number of moves: 0, 1 and more.
SUBJECTS = [
    "{place} is a start.",
    "{place} was reached in 1 move.",
    "{place} was reached in {moves} moves.",
]
SKIPPED = "{place} again. It is already in seen, so it is skipped."
READING_BACK = "Reading back: {place} was first reached from {previous}."


def record_maze(loop: MazeSearch, walls: maze.Maze) -> Recording:
    log, path = record_search(loop, walls)
    return told(log, maze.locate(walls, "G"), path, on_a_grid=True)


def record_exploration(answers: Answers, goal: Place, on_a_grid: bool) -> Recording:
    """The run of `search.breadth_first` in which someone's `neighbors` gave these answers.

    It needs no tracing, which is slow: places leave a queue in the order in which they joined.
    """
    places, answered = answers.places, len(answers.new)
    ran_dry = answered == len(places)
    lines = typical_lines()
    turns = [
        lines["adds" if new else "adds none" if given else "has no neighbours"]
        for given, new in zip(answers.given, answers.new, strict=True)
    ]
    last = frozenset() if answers.stopped else lines["ends" if ran_dry else "takes the goal"]
    log = SearchLog(
        loop=search.breadth_first,
        holder="queue",
        places=places,
        parents=np.repeat(np.arange(NO_ENTRY, answered), [answers.starts, *answers.new]),
        taken=np.array([NO_ENTRY, *range(answered), NO_ENTRY if ran_dry else answered]),
        lines=[lines["begins"], *turns, last],
        found=[0] * (answered + 2),
    )
    distances = dict(zip(places, log.moves.tolist(), strict=True))
    return told(log, goal, None if answers.is_faulty else distances, on_a_grid, answers.stopped)


@cache
def typical_lines() -> dict[str, frozenset[int]]:
    """The lines that `search.breadth_first` runs in each kind of step, traced in a tiny puzzle."""
    links = {"a": ["b", "c"], "b": ["a"], "c": []}
    whole, _ = record_search(search.breadth_first, ["a"], links.get)
    at_once, _ = record_search(search.breadth_first, ["a"], links.get, "a")
    kinds = "begins", "adds", "adds none", "has no neighbours", "ends"
    return {**dict(zip(kinds, whole.lines, strict=True)), "takes the goal": at_once.lines[-1]}


def told(log: SearchLog, goal: Place, result: Any, on_a_grid: bool, stopped: str = "") -> Recording:
    """With a sentence for each step, and the steps that read the path back."""
    path = [] if stopped else log.trail(log.taken[-1])
    read = path[:0:-1]  # The entries whose parent is looked up, from the goal backwards.
    entries = np.array([*log.taken.tolist(), *read]).clip(min=0)
    joins = np.pad(log.joins, (0, len(read)))
    first_new = np.pad(log.first_to_join, (0, len(read)))
    moves = log.moves[entries]

    endings = turn_endings(log.holder)
    templates = [f"{subject} {ending}" for subject in SUBJECTS for ending in endings]
    codes = moves.clip(max=len(SUBJECTS) - 1) * len(endings) + joins.clip(max=len(endings) - 1)

    def say(template: str, steps: Any) -> None:
        codes[steps] = len(templates)
        templates.append(template)

    say(literal(opening(log)), 0)
    if log.skipped:
        say(SKIPPED, list(log.skipped))
    say(literal(stopped or closing(log, goal, path)), len(log.taken) - 1)
    if read:
        say(READING_BACK, slice(len(log.taken), None))
        length = count(len(read), "move")
        say(f"Reading back has reached the start. The path is {length} long.", -1)

    named = {"place": entries, "previous": log.parents[entries].clip(min=0)}
    for k in range(MOST_NAMED):
        named[f"new{k}"] = (first_new + k).clip(max=len(log.places) - 1)
    if on_a_grid:
        names = filled("({row}, {col})", row=log.cells[:, 0], col=log.cells[:, 1])
    else:
        names = plain(map(brief, log.places))
    sentences = Texts(Coded(templates, codes), {"moves": moves, "joins": joins}, named, names)
    return Recording(log, sentences, result, path)


def turn_endings(holder: str) -> list[str]:
    """By the number of places that join: none, each number that is named, and more."""
    endings = ["It has no new neighbour."]
    for number in range(1, MOST_NAMED + 1):
        new = [f"{{new{k}}}" for k in range(number)]
        endings.append(f"One move on, {joining(new, holder)}.")
    return [*endings, f"One move on, {{joins}} new places join the {holder}."]


def joining(names: list[str], holder: str) -> str:
    """For example, "(0, 1) and (1, 0) join the queue"."""
    return f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the {holder}"


def opening(log: SearchLog) -> str:
    if log.joins[0] == 1:
        return (
            f"The search begins with only the start, {brief(log.places[0])}, in the {log.holder}."
        )
    return f"The search begins with all {log.joins[0]:,} starts in the {log.holder}."


def closing(log: SearchLog, goal: Place, path: list[int]) -> str:
    if len(path) == 1:
        return f"{brief(goal)} is the goal already, so the path is 0 moves long."
    if path:
        return f"{brief(goal)} is the goal. Now we follow came_from backwards."
    empty = f"The {log.holder} is empty"
    if goal is None:
        reached, furthest = count(len(log.places), "place"), count(log.moves.max(), "move")
        return f"{empty}. The search reached {reached}, the furthest in {furthest}."
    if shape_of(goal) not in map(shape_of, log.places):
        return (
            f"{empty} and the goal was never reached. No place even has the same shape as "
            f"{brief(goal)}: the search began at {brief(log.places[0])}."
        )
    return f"{empty} and the goal was never reached: there is no path."


def shape_of(place: Place) -> str:
    if isinstance(place, str):
        return "text"
    parts = len(place) if isinstance(place, tuple) else 1
    return count(parts, "part")
