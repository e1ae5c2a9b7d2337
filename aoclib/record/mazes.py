"""A maze search recorded: the search itself, then the path read back from the goal."""

from collections.abc import Callable

from aoclib.grid import Cell
from aoclib.maze import Maze
from aoclib.record.searches import Recording, SearchStep, joining, record_search
from aoclib.wording import count

Search = Callable[[Maze], list[Cell]]


def record_maze(search: Search, maze: Maze) -> Recording:
    steps, path, holder = record_search(search, maze)
    told = [step._replace(sentence=describe(step, path, holder)) for step in steps]
    goal = told[-1]
    for index in reversed(range(len(path) - 1)):
        sentence = f"Reading back: {path[index + 1]} was first reached from {path[index]}."
        if index == 0:
            sentence = f"Back at the start. The path is {count(len(path) - 1, 'move')} long."
        told.append(goal._replace(current=None, trail=tuple(path[index:]), sentence=sentence))
    return Recording(told, path, holder)


def describe(step: SearchStep, path: list[Cell], holder: str) -> str:
    if step.current is None:
        if step.length:
            return f"The search begins with only the start, {step.front[0]}, in the {holder}."
        return f"The {holder} is empty and the goal was never reached: there is no path."
    if path and step.current == path[-1]:
        return f"{step.current} is the goal. Now came_from leads back to the start."
    if step.skipped:
        return f"{step.current} again. It is already in seen, so it is skipped."
    subject = f"{step.current} was reached in {count(len(step.trail) - 1, 'move')}"
    if not step.added:
        return f"{subject}. It has no new neighbour."
    return f"{subject}. Next to it, {joining(step.added, holder)}."
