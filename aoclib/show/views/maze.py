"""A search through a maze whose walls can be clicked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aoclib import maze
from aoclib.grid import Cell, GridError
from aoclib.record import mazes
from aoclib.record.tracing import source_of
from aoclib.show.scene import WHOLE, Board, Mark, Reel, Scene, in_use
from aoclib.show.views.search import holder_rule, legend, shared_mark, step_marks, waiting_shelf
from aoclib.show.views.view import View
from aoclib.wording import count

RULES = (
    "The search looks for a path from S to G, moving north, east, south or west and never through "
    "a wall. came_from notes the place from which each was first reached."
)


@dataclass(frozen=True)
class Maze(View):
    grid: maze.Maze
    search: mazes.Search

    @property
    def tip(self) -> str:
        return "Click a cell to build or remove a wall."

    def clicked(self, cell: Cell) -> View:
        row, col = cell
        if not Board(self.grid).area.holds(cell):
            return self  # The file that keeps the maze now holds a smaller one.
        if (symbol := {"#": ".", ".": "#"}.get(self.grid[row][col])) is None:
            return self
        grid = self.grid.copy()
        grid[row] = grid[row][:col] + symbol + grid[row][col + 1 :]
        return replace(self, grid=grid)

    def with_text(self, text: str, source: str) -> View:
        grid = maze.parse(text, source)
        return self if grid == self.grid else replace(self, grid=grid)

    def opening_step(self, previous: int, scenes: int) -> int:
        return scenes - 1  # Whoever moves a wall wants to see what it did to the path.

    def numbers(self, moves: Mapping[Cell, object]) -> list[Mark]:
        """S and G keep their letters, so G's number is a badge."""
        kinds = {".": "number", "G": "count"}
        cells = ((cell, kinds.get(self.grid[cell[0]][cell[1]])) for cell in moves)
        return [shared_mark(kind, cell, None, str(moves[cell])) for cell, kind in cells if kind]

    def board(self) -> Board:
        board = Board([row.replace(".", " ") for row in self.grid])
        if board.is_large:
            raise GridError(
                f"the maze view takes up to {WHOLE}x{WHOLE} cells, so all can be clicked"
            )
        return board

    def reels(self) -> list[Reel]:
        board = self.board()
        steps, path, holder = mazes.record_maze(self.search, self.grid)
        source = source_of(self.search.__code__)
        done: dict[Cell, None] = {}
        moves: dict[Cell, int] = {}
        taken = 0
        scenes = []
        for step in steps:
            if step.current:
                done[step.current] = None
                taken += 1
            moves |= {cell: len(step.trail) for cell in step.added if cell not in moves}
            scene = Scene(
                step.sentence,
                board.extent,
                step_marks(step, done) + self.numbers(moves),
                counters={"taken": taken, "waiting": step.length},
                shelves=[waiting_shelf(step, holder, 7)],
                source=source,
                lit=step.lines,
            )
            scenes.append(scene)
        longest = max(step.length for step in steps)
        outcome = f"a path of {count(len(path) - 1, 'move')}" if path else "no path"
        reel = Reel(
            title=f"{self.search.__name__}, with a {holder}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend=in_use(legend(holder) | {"number": "moves from S"}, scenes),
            rules=[RULES, holder_rule(holder)],
            work=f"In all: {outcome}, {taken} taken, longest {holder} {longest}",
            result=path,
            poster=len(scenes) - 1,
        )
        return [reel]
