"""The Day 10 loop in a maze, where it matters which place is taken next."""

# Learners read these loops beside their pictures, so their bodies have no annotations.
# mypy: disable-error-code="assignment, arg-type, call-overload"

from collections import deque

from aoclib.common.files import read_text
from aoclib.common.require import require_maze
from aoclib.day10 import cardinal_neighbors
from aoclib.grid import WALLS, Cell, FilePath, GridError, tidy
from aoclib.search import path_back

Maze = list[str]


def parse(text: str, source: str = "") -> Maze:
    """One string for each row: # is a wall, . is floor, S the start and G the goal."""
    block = tidy(text, WALLS, source)
    for symbol in "SG":
        if block.count(symbol) != 1:
            raise GridError(f"a maze needs one {symbol}; this has {block.count(symbol)}", source)
    return block.splitlines()


def load(path: FilePath) -> Maze:
    """The maze in a file."""
    return parse(read_text(path), str(path))


def locate(maze: Maze, symbol: str) -> Cell:
    """Where `symbol` is."""
    require_maze(maze)
    return divmod([cell for row in maze for cell in row].index(symbol), len(maze[0]))


def open_neighbors(maze: Maze, place: Cell) -> list[Cell]:
    """The neighbours that are inside the maze and not walls."""
    return [
        (row, col)
        for row, col in cardinal_neighbors(place)
        if 0 <= row < len(maze) and 0 <= col < len(maze[0])
        if maze[row][col] != "#"
    ]


def hammer_steps(maze: Maze, place: tuple[int, int, bool]) -> list[tuple[int, int, bool]]:
    """The moves of a robot that may enter one wall. A place is (row, col, has_hammer)."""
    row, col, has_hammer = place
    found = []
    for r, c in cardinal_neighbors((row, col)):
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]):
            if maze[r][c] != "#":
                found.append((r, c, has_hammer))
            elif has_hammer:
                found.append((r, c, False))
    return found


def breadth_first(maze: Maze) -> list[Cell]:
    """A shortest path from S to G, or [] if there is none. Marks places as they join the queue."""
    start = locate(maze, "S")
    goal = locate(maze, "G")
    queue = deque([start])
    came_from = {start: None}
    while queue:
        place = queue.popleft()
        if place == goal:
            return path_back(came_from, goal)
        for neighbor in open_neighbors(maze, place):
            if neighbor not in came_from:
                came_from[neighbor] = place
                queue.append(neighbor)
    return []


def depth_first(maze: Maze) -> list[Cell]:
    """Some path from S to G, or []. Marking places as they join is not the textbook's order."""
    start = locate(maze, "S")
    goal = locate(maze, "G")
    stack = [start]
    came_from = {start: None}
    while stack:
        place = stack.pop()
        if place == goal:
            return path_back(came_from, goal)
        for neighbor in open_neighbors(maze, place):
            if neighbor not in came_from:
                came_from[neighbor] = place
                stack.append(neighbor)
    return []


def mark_on_leaving(maze: Maze) -> list[Cell]:
    """`breadth_first`, marking places only as they leave the queue, as Day 10 does."""
    start = locate(maze, "S")
    goal = locate(maze, "G")
    queue = deque([start])
    came_from = {start: None}
    seen = set()
    while queue:
        place = queue.popleft()
        if place == goal:
            return path_back(came_from, goal)
        if place not in seen:
            seen.add(place)
            for neighbor in open_neighbors(maze, place):
                if neighbor not in seen:
                    came_from.setdefault(neighbor, place)
                    queue.append(neighbor)
    return []
