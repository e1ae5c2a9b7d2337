"""Breadth-first search for any puzzle. All that it knows of the puzzle is `neighbors`."""

# Learners read the loop's body beside its picture, so that has no annotations.
# mypy: disable-error-code="var-annotated"

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from aoclib.require import require_origins, takes_a_list

Place = Any  # Whatever can be a key in a dict, except None.
Neighbors = Callable[[Place], Iterable[Place]]
Origins = dict[Place, Place]


@takes_a_list
def breadth_first(starts: Iterable[Place], neighbors: Neighbors, goal: Place = None) -> Origins:
    """For each place reached, where it was first reached from. A start has None."""
    queue = deque(starts)
    came_from = {}
    for start in queue:
        came_from[start] = None
    while queue:
        place = queue.popleft()
        if place == goal:
            break
        for neighbor in neighbors(place):
            if neighbor not in came_from:
                came_from[neighbor] = place
                queue.append(neighbor)
    return came_from


def path_back(came_from: Origins, goal: Place) -> list[Place]:
    """The path from a start to `goal`, or [] if it was never reached."""
    require_origins(came_from)
    if goal not in came_from:
        return []
    path = []
    place = goal
    while place is not None:
        path.append(place)
        place = came_from[place]
    path.reverse()
    return path


def distances(came_from: Origins) -> dict[Place, int]:
    """How many moves each place is from a start."""
    require_origins(came_from)
    distance: dict[Place, int] = {}
    # A dict keeps its order, so each place comes after the one that it was reached from.
    for place, previous in came_from.items():
        distance[place] = 0 if previous is None else distance[previous] + 1
    return distance
