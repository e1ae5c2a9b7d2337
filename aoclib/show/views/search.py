"""A search with its queue or stack: up a height map, or through a maze."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise

from aoclib import day10, maze
from aoclib.grid import Cell, GridError
from aoclib.record import mazes, trails
from aoclib.record.searches import END, SearchStep
from aoclib.record.tracing import source_of
from aoclib.record.wording import count
from aoclib.show.scene import (
    WHOLE,
    Board,
    Chip,
    Mark,
    Reel,
    Scene,
    Shelf,
    View,
    Window,
    cell_chip,
    is_large,
    shelf,
)
from aoclib.show.views.questions import search_question

# A long search repeats a few hundred marks half a million times, so they are shared.
shared_mark = lru_cache(maxsize=4096)(Mark)


def step_marks(step: SearchStep, done: Iterable[Cell]) -> list[Mark]:
    marks = [shared_mark("visited", cell) for cell in done if cell != step.current]
    marks += (shared_mark("waiting", cell) for cell in step.waiting)
    if step.current:
        marks.append(Mark("skipped" if step.skipped else "current", step.current))
        marks += (Mark("flow", step.current, cell) for cell in step.added)
    marks += (shared_mark("trail", *pair) for pair in pairwise(step.trail))
    marks += (
        shared_mark("copies", cell, None, f"×{n}") for cell, n in step.waiting.items() if n > 1
    )
    return marks


def waiting_shelf(step: SearchStep, holder: str, room: int) -> Shelf:
    cells = [*step.front, *step.back[-1:]] if step.length > END else step.front
    chips = [cell_chip(cell, "copies" if step.waiting[cell] > 1 else "waiting") for cell in cells]
    if not chips:
        return Shelf(holder, (Chip("empty", "gap"),))
    chips[0] = Chip(f"{'front' if holder == 'queue' else 'top'} {chips[0].text}", "front")
    return shelf(holder, chips, step.length, room)


def legend(holder: str) -> dict[str, str]:
    return {
        "current": "current",
        "trail": "its trail",
        "waiting": f"in the {holder}",
        "visited": "visited",
    }


def repeats_legend(steps: Sequence[SearchStep]) -> dict[str, str]:
    copies = any(step.length > len(step.waiting) for step in steps)
    skips = any(step.skipped for step in steps)
    return ({"copies": "repeats"} if copies else {}) | ({"skipped": "skipped"} if skips else {})


@dataclass(frozen=True)
class Trails(View):
    grid: day10.Grid
    search: trails.Search
    start: Cell | None
    memory: bool
    quiz: bool

    @property
    def tip(self) -> str:
        if self.start is None or self.quiz:
            return ""
        elsewhere = ", or anywhere on the overview," if is_large(self.grid) else ""
        return f"Click another trailhead{elsewhere} to search from there."

    def clicked(self, cell: Cell) -> View:
        return replace(self, start=cell) if day10.height_at(self.grid, cell) == 0 else self

    def panned(self, cell: Cell) -> View:
        def distance(start: Cell) -> int:
            return abs(start[0] - cell[0]) + abs(start[1] - cell[1])

        return replace(self, start=min(day10.trailheads(self.grid), key=distance, default=None))

    def reels(self) -> list[Reel]:
        board = Board(self.grid)
        if self.start is None:
            sentence = (
                "This map has no trailhead (no cell of height 0), so there is nothing to search."
            )
            step = SearchStep(
                None, (), (), 0, False, (), (), 0, {}, frozenset(), 0, frozenset(), sentence
            )
            return [
                Reel("No trailhead", board, [Scene(sentence, board.window())], [step], {}, result=0)
            ]
        if not day10.in_grid(self.grid, self.start):
            raise GridError(
                f"start {self.start} is off this {len(self.grid)}x{len(self.grid[0])} map"
            )
        if height := day10.height_at(self.grid, self.start):
            raise GridError(f"start {self.start} is not a trailhead: its height is {height}, not 0")
        steps, found, holder = trails.record_trails(self.search, self.grid, self.start, self.memory)
        window = fitted(board, [step.current for step in steps if step.current])
        starts = [
            Mark("trailhead", cell) for cell in day10.trailheads(self.grid) if window.holds(cell)
        ]
        source, room = source_of(self.search.__code__), 5 if board.is_large else 7
        done: dict[Cell, None] = {}  # A set that keeps its order.
        summits: list[Mark] = []
        scenes = []
        for turn, step in enumerate(steps):
            if step.current and step.current not in done:
                done[step.current] = None
                if day10.height_at(self.grid, step.current) == 9:
                    summits.append(Mark("summit", step.current))
            marks = step_marks(step, done) + summits
            question = None
            if self.quiz and turn + 1 < len(steps):
                question = search_question(self.grid, step, steps[turn + 1], holder, turn)
                if question and question.several:
                    marks.append(Mark("asked", step.front[0]))
            seen = [cell_chip(cell) for cell in islice(reversed(done), room)]
            shelves = [
                waiting_shelf(step, holder, room),
                seen_shelf(seen, len(step.seen), self.memory),
            ]
            taken = min(turn, len(steps) - 2)
            counters = {
                "found": f"{step.found:,}",
                "taken": f"{taken:,}",
                "waiting": f"{step.length:,}",
            }
            scenes.append(
                Scene(
                    step.sentence,
                    window,
                    marks,
                    counters,
                    shelves,
                    source,
                    step.lines,
                    (),
                    question,
                )
            )
        order = "Breadth" if holder == "queue" else "Depth"
        longest = max(step.length for step in steps)
        reel = Reel(
            title=f"{order}-first from {self.start}, memory {'on' if self.memory else 'off'}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend=legend(holder)
            | repeats_legend(steps)
            | {"summit": "summit", "trailhead": "trailhead"},
            backdrop=starts,
            work=f"In all: {found:,} found, {len(steps) - 2:,} taken, longest {holder} {longest:,}",
            result=found,
            poster=0 if self.quiz else [step.length for step in steps].index(longest),
        )
        return [reel]


def seen_shelf(newest_first: Sequence[Chip], size: int, memory: bool) -> Shelf:
    if not size:
        return Shelf("seen", (Chip("empty" if memory else "stays empty: memory is off", "gap"),))
    if size == len(newest_first):
        return Shelf("seen", tuple(reversed(newest_first)))
    latest = newest_first[:-2]
    return Shelf("seen", (Chip(f"{size - len(latest)} earlier", "gap"), *reversed(latest)))


def fitted(board: Board, cells: Sequence[Cell]) -> Window:
    """One window that holds a whole search, so that the picture stands still."""
    rows, cols = zip(*cells, strict=True)
    size = max(max(rows) - min(rows) + 1, max(cols) - min(cols) + 1, 11)
    return board.window(((min(rows) + max(rows) + 1) // 2, (min(cols) + max(cols) + 1) // 2), size)


@dataclass(frozen=True)
class Maze(View):
    grid: maze.Maze
    search: mazes.Search

    @property
    def tip(self) -> str:
        return "Click a cell to build or remove a wall."

    def clicked(self, cell: Cell) -> View:
        row, col = cell
        if (symbol := {"#": ".", ".": "#"}.get(self.grid[row][col])) is None:
            return self
        grid = self.grid.copy()
        grid[row] = grid[row][:col] + symbol + grid[row][col + 1 :]
        return replace(self, grid=grid)

    def opening_step(self, previous: int, scenes: int) -> int:
        return scenes - 1  # Whoever moves a wall wants to see what it did to the path.

    def reels(self) -> list[Reel]:
        board = Board([row.replace(".", " ") for row in self.grid])
        if board.is_large:
            raise GridError(
                f"the maze view takes up to {WHOLE}x{WHOLE} cells, so all can be clicked"
            )
        steps, path, holder = mazes.record_maze(self.search, self.grid)
        source = source_of(self.search.__code__)
        done: dict[Cell, None] = {}
        taken = 0
        scenes = []
        for step in steps:
            if step.current:
                done[step.current] = None
                taken += 1
            counters = {"taken": taken, "waiting": step.length}
            shelves = [waiting_shelf(step, holder, 7)]
            marks = step_marks(step, done)
            scenes.append(
                Scene(step.sentence, board.extent, marks, counters, shelves, source, step.lines)
            )
        longest = max(step.length for step in steps)
        outcome = f"a path of {count(len(path) - 1, 'move')}" if path else "no path"
        reel = Reel(
            title=f"{self.search.__name__}, with a {holder}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend=legend(holder) | repeats_legend(steps),
            work=f"In all: {outcome}, {taken} taken, longest {holder} {longest}",
            result=path,
            poster=len(scenes) - 1,
        )
        return [reel]
