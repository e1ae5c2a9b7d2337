"""Searches that are wrong on purpose, for the exercises that go beyond Day 10's question."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from aoclib import day10, maze
from aoclib.grid import Cell
from aoclib.practice.diagnosis.wrong_solvers import Climber, landing, peek
from aoclib.practice.exercises.search_tasks import moves_with_a_hammer


def places_taken(climber: Climber, grid: day10.Grid, start: Cell) -> list[Cell]:
    """In order. A climber that counts trails takes a place once for each trail to it."""
    taken = [start]
    for place in taken:  # The list grows as it is read, like a queue.
        for cell in climber.onward(grid, place):
            read = landing(grid, cell, climber.lowest)
            if climber.counts == "trails" or read not in taken:
                taken.append(read)
    return taken


def number_taken(climber: Climber, less: int, grid: day10.Grid, start: Cell) -> int:
    return len(places_taken(climber, grid, start)) - less


def greatest_height(climber: Climber, grid: day10.Grid, start: Cell) -> Any:
    return max(peek(grid, *place) for place in places_taken(climber, grid, start))


def trailheads_below(climber: Climber, grid: day10.Grid, summit: Cell) -> int:
    return sum(peek(grid, *place) == 0 for place in places_taken(climber, grid, summit))


def arrivals_below(grid: day10.Grid, summit: Cell) -> int:
    """A trailhead is counted before `seen` is tested."""
    return len(list(Climber("arrivals", rises=(-1,), top=0).climb(grid, summit, {summit})))


def turns_for_distances(
    moves: Sequence[Cell], first_turn: int, as_it_leaves: bool, walls: maze.Maze
) -> dict[Cell, int]:
    """A place is numbered with the turn of the loop in which it joins the queue, or leaves it."""
    start = maze.locate(walls, "S")
    numbers, queue, turn = {start: 0}, deque([start]), first_turn
    while queue:
        row, col = place = queue.popleft()
        if as_it_leaves:
            numbers[place] = turn
        for d_row, d_col in moves:
            neighbor = row + d_row, col + d_col
            if neighbor not in numbers and neighbor in maze.open_neighbors(walls, place):
                numbers[neighbor] = turn
                queue.append(neighbor)
        turn += 1
    return numbers


def places_with_a_hammer(walls: maze.Maze) -> int | None:
    moves = moves_with_a_hammer(walls)
    return None if moves is None else moves + 1


def moves_through_any_wall(walls: maze.Maze) -> int:
    (row, col), (goal_row, goal_col) = maze.locate(walls, "S"), maze.locate(walls, "G")
    return abs(goal_row - row) + abs(goal_col - col)
