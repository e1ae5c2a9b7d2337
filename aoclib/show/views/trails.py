"""A search up a height map, with its queue or stack."""

from dataclasses import dataclass, replace

import numpy as np

from aoclib import day10
from aoclib.common.puzzles import HEIGHT_MAP
from aoclib.grid import Cell, GridError
from aoclib.record import trails
from aoclib.record.columns import NEVER, coded, plain
from aoclib.record.searches import Recording, SearchLog, SearchStep
from aoclib.show.board import Board, is_large
from aoclib.show.draw.palette import by_distance
from aoclib.show.marks import Layer, layer
from aoclib.show.timeline import ChangingShelf, Timeline
from aoclib.show.views.questions import search_question
from aoclib.show.views.search import (
    cell_labels,
    map_layers,
    search_timeline,
    waiting_shelf,
    with_questions,
)
from aoclib.show.views.view import View

SUMMIT = 9
COUNTING = (
    "When a place leaves, a summit adds one to found, and any other adds its uphill neighbours."
)
MEMORY = (
    "With memory on, places that have left are noted in seen and skipped if they come again, so "
    "found is the score. With memory off none is skipped, so found is the rating."
)


@dataclass(frozen=True)
class Trails(View):
    grid: day10.Grid
    search: trails.Search
    start: Cell | None
    memory: bool | None  # None if the search has no such switch.
    quiz: bool

    @property
    def tip(self) -> str:
        if self.quiz or len(day10.trailheads(self.grid)) < 2:
            return ""
        return f"Click {'near ' * is_large(self.grid)}another trailhead to search from there."

    def clicked(self, cell: Cell) -> View:
        def distance(start: Cell) -> int:
            return abs(start[0] - cell[0]) + abs(start[1] - cell[1])

        nearest = min(day10.trailheads(self.grid), key=distance)
        return replace(self, start=nearest) if nearest == cell or is_large(self.grid) else self

    def timelines(self) -> list[Timeline]:
        if self.start is None:
            return [no_trailhead(Board(self.grid))]
        check_trailhead(self.grid, self.start)
        return self.timelines_of(
            trails.record_trails(self.search, self.grid, self.start, self.memory)
        )

    def timelines_of(self, recording: Recording) -> list[Timeline]:
        log, board = recording.log, Board(self.grid)
        colours = by_distance(log.moves, SUMMIT)
        visited = layer("visited", log.cells, colours=colours, since=log.left)
        layers = [visited, *map_layers(recording, colours), *counted_layers(log)]
        timeline = search_timeline(self.title(log.container), recording, board, layers)
        shelves = [waiting_shelf(log, cell_labels(log), colours, board)]
        rules = [HEIGHT_MAP.rules, *timeline.rules, COUNTING]
        if self.memory is not None:
            shelves.append(seen_shelf(log, self.memory))
            rules.append(MEMORY)
        work = f"{log.turns:,} taken, longest {log.container} {log.lengths.max():,}"
        timeline = replace(
            timeline,
            counters={"found": log.found, **timeline.counters},
            shelves=shelves,
            legend={**timeline.legend, "trail": "trail", "summit": "summit"},
            rules=rules,
            work=f"In all: {recording.result:,} found, {work}",
            poster=int(log.lengths.argmax()),
        )
        if not self.quiz:
            return [timeline]
        steps = list(timeline.steps)
        questions = {
            turn: search_question(self.grid, step, steps[turn + 1], log.container, turn)
            for turn, step in enumerate(steps[:-2])
        }
        return [with_questions(timeline, log, questions)]

    def title(self, container: str) -> str:
        title = f"{'Breadth' if container == 'queue' else 'Depth'}-first from {self.start}"
        if self.memory is None:
            return title
        return f"{title}, memory {'on' if self.memory else 'off'}"


def counted_entries(log: SearchLog) -> list[int]:
    """The entries that added one to `found` when they were taken."""
    entries: list[int] = log.taken[np.flatnonzero(np.diff(log.found)) + 1].tolist()
    return entries


def counted_layers(log: SearchLog) -> list[Layer]:
    """Each summit as it is reached and, at the end, the trails that were counted."""
    counted = counted_entries(log)
    reached_at = {log.places[entry]: log.left[entry] for entry in reversed(counted)}
    on_a_trail = {entry for summit in counted for entry in log.trail(summit)[1:]}
    moves = sorted({(log.places[log.parents[entry]], log.places[entry]) for entry in on_a_trail})
    ends = np.reshape(moves, (-1, 2, 2))
    return [
        layer("summit", list(reached_at), since=list(reached_at.values())),
        layer("trail", ends[:, 0], ends[:, 1], since=log.turns + 1),
    ]


def seen_shelf(log: SearchLog, memory: bool) -> ChangingShelf:
    since = log.left.copy() if memory else np.full_like(log.left, NEVER)
    since[log.taken[list(log.skipped)]] = NEVER
    return ChangingShelf(
        name="seen",
        order=log.in_turn,
        ends=(1, 4),
        empty="empty" if memory else "stays empty: memory is off",
        labels=cell_labels(log),
        kinds=coded(["plain"] * len(since)),
        colours=coded([""] * len(since)),
        since=since,
        until=np.full_like(since, NEVER),
    )


def no_trailhead(board: Board) -> Timeline:
    sentence = "This map has no trailhead (no cell of height 0), so there is nothing to search."
    steps = [SearchStep(sentence=sentence)]
    return Timeline(
        title="No trailhead", board=board, sentences=plain([sentence]), steps=steps, result=0
    )


def check_trailhead(grid: day10.Grid, start: Cell) -> None:
    if not day10.in_grid(grid, start):
        raise GridError(f"start {start} is off this {len(grid)}x{len(grid[0])} map")
    if height := day10.height_at(grid, start):
        raise GridError(f"start {start} is not a trailhead: its height is {height}, not 0")
