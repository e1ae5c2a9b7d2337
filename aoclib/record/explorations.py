"""A search for paths, recorded: the search itself, and then the path read back from the goal."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from aoclib import maze, search
from aoclib.record.asking import Answers
from aoclib.record.searches import END, SearchStep, joining, record_search
from aoclib.search import Origins, Place
from aoclib.wording import brief, count

# A search of up to this many turns gets a step for each. A longer one gets that for its first few,
# and then goes on in leaps of whole rings.
SHORT = 400
FIRST_FEW = 60
MOST_LEAPS = 200

MazeSearch = Callable[[maze.Maze], list[Place]]


class Exploration(NamedTuple):
    loop: Callable[..., Any]  # The function that was recorded.
    holder: str
    steps: list[SearchStep]
    came_from: Origins
    goal: Place
    path: list[Place]

    @property
    def starts(self) -> tuple[Place, ...]:
        return self.steps[0].added


def record_maze(loop: MazeSearch, walls: maze.Maze) -> Exploration:
    steps, path, holder = record_search(loop, walls)
    came_from: Origins = {}
    for step in steps:
        for place in step.added:
            came_from.setdefault(place, step.current)
    return told(Exploration(loop, holder, steps, came_from, maze.locate(walls, "G"), path))


def record_exploration(starts: list[Place], answers: Answers, goal: Place) -> Exploration:
    """Our loop, run on what someone's `neighbors` has answered."""
    came_from = search.breadth_first(starts, answers.neighbors, goal)
    order, turns = list(came_from), len(answers.table)
    ring_ends = turns_that_end_rings(came_from, turns)
    one_by_one = turns
    if turns > SHORT:
        one_by_one = max(end for end in ring_ends if end <= FIRST_FEW)
    # Given that place as its goal, the loop stops after so many turns.
    last = order[one_by_one] if one_by_one < len(order) else None
    steps = record_search(search.breadth_first, starts, answers.neighbors, last).steps
    path = [] if answers.stopped else search.path_back(came_from, goal)
    if one_by_one < turns or answers.stopped:
        later = [end for end in ring_ends if end > one_by_one]
        rings_in_a_leap = max(1, ceil(len(later) / MOST_LEAPS))
        some = later[::rings_in_a_leap]
        steps[-1:] = leaps(came_from, sorted({one_by_one, *some, turns}))
    exploration = told(Exploration(search.breadth_first, "queue", steps, came_from, goal, path))
    if answers.stopped:
        exploration.steps[-1] = exploration.steps[-1]._replace(sentence=answers.stopped)
    return exploration


def turns_that_end_rings(came_from: Origins, turns: int) -> list[int]:
    """The numbers of turns after which the queue holds just one ring."""
    moves = list(search.distances(came_from).values())[:turns]
    return [0, *(turn for turn in range(1, turns) if moves[turn] > moves[turn - 1])]


def leaps(came_from: Origins, turns: Sequence[int]) -> list[SearchStep]:
    """A step from each of these numbers of turns to the next, and a last one for the ending.

    No tracing is needed: places leave the queue in the order in which they joined `came_from`.
    """
    order = list(came_from)
    position = {place: number for number, place in enumerate(order)}
    joined_in = [position.get(previous, -1) for previous in came_from.values()]

    def reached(turn: int) -> int:
        return bisect_left(joined_in, turn)

    steps = []
    for before, after in pairwise(turns):
        step = with_queue(order[after : reached(after)], after)
        added = tuple(order[reached(before) : reached(after)])
        steps.append(step._replace(batch=tuple(order[before:after]), added=added))
    end = turns[-1]
    if end == len(order):
        return [*steps, SearchStep(taken=end)]
    trail = tuple(search.path_back(came_from, order[end]))
    ending = with_queue(order[end + 1 : reached(end)], end + 1)
    return [*steps, ending._replace(current=order[end], trail=trail, visits=1)]


def with_queue(queue: list[Place], taken: int) -> SearchStep:
    return SearchStep(
        front=tuple(queue[:END]),
        back=tuple(queue[-END:]),
        length=len(queue),
        waiting=dict.fromkeys(queue, 1),
        taken=taken,
    )


def told(exploration: Exploration) -> Exploration:
    """With a sentence for each step, and the steps that read the path back."""
    distance = search.distances(exploration.came_from)
    steps = [
        step._replace(sentence=describe(step, exploration, distance)) for step in exploration.steps
    ]
    path, at_goal = exploration.path, steps[-1]
    # A search that goes in leaps gets its whole path in one step.
    if not any(step.batch for step in steps):
        for index in reversed(range(1, len(path) - 1)):
            here, previous = brief(path[index + 1]), brief(path[index])
            sentence = f"Reading back: {here} was first reached from {previous}."
            steps.append(reading_back(at_goal, path[index:], sentence))
    if len(path) > 1:
        sentence = f"That leads back to the start. The path is {count(len(path) - 1, 'move')} long."
        steps.append(reading_back(at_goal, path, sentence))
    return exploration._replace(steps=steps)


def reading_back(at_goal: SearchStep, trail: list[Place], sentence: str) -> SearchStep:
    return at_goal._replace(current=None, trail=tuple(trail), sentence=sentence)


def describe(step: SearchStep, exploration: Exploration, distance: Mapping[Place, int]) -> str:
    holder = exploration.holder
    if step.batch:
        return describe_leap(step, distance)
    if step.current is None and step.length == 1:
        return f"The search begins with only the start, {brief(step.front[0])}, in the {holder}."
    if step.current is None and step.length:
        return f"The search begins with all {step.length:,} starts in the {holder}."
    if step.current is None:
        return f"The {holder} is empty{outcome(exploration, distance)}"
    name = brief(step.current)
    if step.current == exploration.goal and len(step.trail) == 1:
        return f"{name} is the goal already, so the path is 0 moves long."
    if step.current == exploration.goal:
        return f"{name} is the goal. Now we follow came_from backwards."
    if step.skipped:
        return f"{name} again. It is already in seen, so it is skipped."
    moves = len(step.trail) - 1
    subject = f"{name} was reached in {count(moves, 'move')}" if moves else f"{name} is a start"
    if not step.added:
        return f"{subject}. It has no new neighbour."
    return f"{subject}. One move on, {joining(step.added, holder)}."


def describe_leap(step: SearchStep, distance: Mapping[Place, int]) -> str:
    nearest, furthest = distance[step.batch[0]], distance[step.batch[-1]]
    away = count(furthest, "move") if nearest == furthest else f"{nearest:,} to {furthest:,} moves"
    return (
        f"Many turns at once: this step takes {count(len(step.batch), 'place')}, {away} away, "
        f"and adds {len(step.added):,}."
    )


def outcome(exploration: Exploration, distance: Mapping[Place, int]) -> str:
    goal = exploration.goal
    if goal is None:
        furthest = count(max(distance.values()), "move")
        return f". The search reached {count(len(distance), 'place')}, the furthest in {furthest}."
    if shape_of(goal) not in map(shape_of, distance):
        return (
            f" and the goal was never reached. No place even has the same shape as {brief(goal)}: "
            f"the search began at {brief(exploration.starts[0])}."
        )
    return " and the goal was never reached: there is no path."


def shape_of(place: Place) -> str:
    if isinstance(place, str):
        return "text"
    parts = len(place) if isinstance(place, tuple) else 1
    return count(parts, "part")
