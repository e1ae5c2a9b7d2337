"""A search through a maze whose walls can be clicked."""

from dataclasses import dataclass, replace

from aoclib import maze
from aoclib.grid import Cell, GridError
from aoclib.record.explorations import MazeSearch, record_maze
from aoclib.show.scene import WHOLE, Board, Reel, is_large
from aoclib.show.views.any_grid import board_of
from aoclib.show.views.exploring import grid_reel
from aoclib.show.views.view import View

RULES = (
    "The search looks for a path from S to G, moving north, east, south or west and never through "
    "a wall."
)


@dataclass(frozen=True)
class Maze(View):
    grid: maze.Maze
    search: MazeSearch

    @property
    def tip(self) -> str:
        return "Click a cell to build or remove a wall."

    def clicked(self, cell: Cell) -> View:
        row, col = cell
        if not Board(self.grid).area.holds(cell):
            return self  # The file that keeps the maze now holds a smaller one.
        if self.grid[row][col] in "SG":
            return self
        symbol = "." if self.grid[row][col] == "#" else "#"
        grid = self.grid.copy()
        grid[row] = grid[row][:col] + symbol + grid[row][col + 1 :]
        return replace(self, grid=grid)

    def with_text(self, text: str, source: str) -> View:
        grid = maze.parse(text, source)
        return self if grid == self.grid else replace(self, grid=grid)

    def opening_step(self, previous: int, scenes: int) -> int:
        return scenes - 1  # Whoever moves a wall wants to see what it did to the path.

    def board(self) -> Board:
        if is_large(self.grid):
            raise GridError(
                f"the maze view takes up to {WHOLE}x{WHOLE} cells, so all can be clicked; "
                "show.search takes more"
            )
        return board_of(self.grid)

    def reels(self) -> list[Reel]:
        board, exploration = self.board(), record_maze(self.search, self.grid)
        title = f"{self.search.__name__}, with a {exploration.holder}"
        reel = grid_reel(title, exploration, board, centre=None)
        return [replace(reel, rules=[RULES, *reel.rules], result=exploration.path)]
