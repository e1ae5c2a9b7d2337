"""A search up a height map, with its queue or stack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from aoclib import day10
from aoclib.grid import Cell, GridError
from aoclib.puzzles import HEIGHT_MAP
from aoclib.record import trails
from aoclib.record.searches import Recording, SearchStep
from aoclib.record.tracing import source_of
from aoclib.show.scene import Board, Chip, Mark, Reel, Scene, Shelf, Window, in_use, is_large
from aoclib.show.views.questions import search_question
from aoclib.show.views.search import (
    SEARCH_LEGEND,
    holder_rule,
    step_marks,
    waiting_shelf,
    with_questions,
)
from aoclib.show.views.shelves import place_chip
from aoclib.show.views.view import View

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
            return [no_trailhead(board)]
        check_trailhead(self.grid, self.start)
        recording = trails.record_trails(self.search, self.grid, self.start, self.memory)
        steps, found, holder = recording
        window = fitted(board, [step.current for step in steps if step.current])
        scenes = list(self.scenes(recording, window, room=5 if board.is_large else 8))
        lengths = [step.length for step in steps]
        work = f"{found:,} found, {len(steps) - 2:,} taken, longest {holder} {max(lengths):,}"
        starts = [Mark("trailhead", c) for c in day10.trailheads(self.grid) if window.holds(c)]
        rules = [HEIGHT_MAP.rules, holder_rule(holder), COUNTING]
        reel = Reel(
            title=self.title(holder),
            board=board,
            scenes=scenes,
            steps=steps,
            legend=in_use(SEARCH_LEGEND, scenes, *starts),
            rules=rules if self.memory is None else [*rules, MEMORY],
            backdrop=starts,
            work=f"In all: {work}",
            result=found,
            poster=lengths.index(max(lengths)),
        )
        if not self.quiz:
            return [reel]
        questions = {
            turn: search_question(self.grid, step, steps[turn + 1], holder, turn)
            for turn, step in enumerate(steps[:-2])
        }
        return [with_questions(reel, questions)]

    def title(self, holder: str) -> str:
        title = f"{'Breadth' if holder == 'queue' else 'Depth'}-first from {self.start}"
        if self.memory is None:
            return title
        return f"{title}, memory {'on' if self.memory else 'off'}"

    def scenes(self, recording: Recording, window: Window, room: int) -> Iterator[Scene]:
        steps, _, holder = recording
        source = source_of(self.search.__code__)
        done: dict[Cell, None] = {}  # A set that keeps its order.
        summits: list[Mark] = []
        for step in steps:
            if step.current and step.current not in done:
                done[step.current] = None
                if day10.height_at(self.grid, step.current) == 9:
                    summits.append(Mark("summit", step.current))
            shelves = [waiting_shelf(step, holder, room)]
            if self.memory is not None:
                newest = [place_chip(cell) for cell in islice(reversed(done), room)]
                shelves.append(seen_shelf(newest, len(step.seen), self.memory))
            numbers = {"found": step.found, "taken": step.taken, "waiting": step.length}
            yield Scene(
                step.sentence,
                window,
                step_marks(step, done) + summits,
                counters={name: f"{number:,}" for name, number in numbers.items()},
                shelves=shelves,
                source=source,
                lit=step.lines,
            )


def no_trailhead(board: Board) -> Reel:
    sentence = "This map has no trailhead (no cell of height 0), so there is nothing to search."
    scenes, steps = [Scene(sentence, board.window())], [SearchStep(sentence=sentence)]
    return Reel(title="No trailhead", board=board, scenes=scenes, steps=steps, result=0)


def check_trailhead(grid: day10.Grid, start: Cell) -> None:
    if not day10.in_grid(grid, start):
        raise GridError(f"start {start} is off this {len(grid)}x{len(grid[0])} map")
    if height := day10.height_at(grid, start):
        raise GridError(f"start {start} is not a trailhead: its height is {height}, not 0")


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
