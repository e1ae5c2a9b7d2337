"""Searches for any puzzle. All that they know of it is `neighbors`, and what a move costs."""

# Learners read the loops' bodies beside their pictures, so those have no annotations.
# mypy: disable-error-code="var-annotated, assignment, return-value"

from collections import deque
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import Any

from aoclib.common.require import checks_its_arguments, is_a_test, require_origins

Place = Any  # Whatever can be a key in a dict, except None.
Neighbors = Callable[[Place], Iterable[Place]]
Cost = Callable[[Place, Place], float]
Estimate = Callable[[Place], float]
Origins = dict[Place, Place]


@checks_its_arguments
def breadth_first(starts: Iterable[Place], neighbors: Neighbors, goal: Place = None) -> Origins:
    """For each place reached, where it was first reached from. A start has None."""
    queue = deque(starts)
    came_from = {}
    for start in queue:
        came_from[start] = None
    while queue:
        place = queue.popleft()
        if is_goal(place, goal):
            break
        for neighbor in neighbors(place):
            if neighbor not in came_from:
                came_from[neighbor] = place
                queue.append(neighbor)
    return came_from


@checks_its_arguments
def cheapest_first(
    starts: Iterable[Place],
    neighbors: Neighbors,
    goal: Place = None,
    *,
    cost: Cost,
    estimate: Estimate = lambda place: 0,
) -> tuple[Origins, dict[Place, float]]:
    """For each place reached, where the cheapest way found to it comes from, and what that costs.

    This is Dijkstra's search or, with an estimate of the cost that is left, A*.
    """
    queue = PriorityQueue()
    came_from, spent = {}, {}
    for start in starts:
        came_from[start], spent[start] = None, 0
        queue.put(start, estimate(start))
    while queue:
        place = queue.pop_lowest()
        if is_goal(place, goal):
            break
        for neighbor in neighbors(place):
            total = spent[place] + cost(place, neighbor)
            if neighbor not in spent or total < spent[neighbor]:
                came_from[neighbor] = place
                spent[neighbor] = total
                queue.put(neighbor, total + estimate(neighbor))
    return came_from, spent


class PriorityQueue:
    """Serves the place with the lowest priority first, and of equals the one that came first."""

    def __init__(self) -> None:
        self.heap: list[tuple[float, int, Place]] = []
        self.tickets: dict[Place, int] = {}  # The latest of each place that waits.
        self.issued = 0

    def __len__(self) -> int:
        return len(self.tickets)

    def put(self, place: Place, priority: float) -> None:
        """A place that is waiting already gives up its old turn."""
        self.issued += 1
        self.tickets[place] = self.issued
        # No two tickets are equal, so the heap never compares two places.
        heappush(self.heap, (priority, self.issued, place))

    def pop_lowest(self) -> Place:
        while True:
            _, ticket, place = heappop(self.heap)
            if self.tickets.get(place) == ticket:
                del self.tickets[place]
                return place


def is_goal(place: Place, goal: Place) -> bool:
    """`goal` is one place, or a function that says whether a place will do."""
    return bool(goal(place) if is_a_test(goal) else place == goal)


def path_back(came_from: Origins, goal: Place) -> list[Place]:
    """The path from a start to `goal`, or [] if it was never reached."""
    require_origins(came_from, goal)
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
    """How many moves each place is from a start, by the way that `came_from` gives."""
    require_origins(came_from)
    distance: dict[Place, int] = {}
    for place, previous in came_from.items():
        if previous in distance:
            distance[place] = distance[previous] + 1
        else:
            distance[place] = len(path_back(came_from, place)) - 1
    return distance
