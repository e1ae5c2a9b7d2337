"""A search through a maze whose walls can be painted, and whose start and goal can be dragged."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aoclib import maze
from aoclib.common.require import place_fault
from aoclib.grid import Cell
from aoclib.record.explorations import MazeSearch, record_maze
from aoclib.show.board import is_large
from aoclib.show.timeline import Timeline
from aoclib.show.views.any_grid import board_of
from aoclib.show.views.exploring import ENDS, grid_timeline, work_of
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
        return "Drag the start or the goal. Click or drag elsewhere to build or remove walls."

    @property
    def handles(self) -> list[Cell]:
        return [maze.locate(self.grid, symbol) for symbol in "SG"]

    def brush_at(self, cell: Cell) -> str:
        symbol = self.grid[cell[0]][cell[1]]
        return {".": "#", "#": "."}.get(symbol, symbol)

    def painted(self, brush: str, cells: Sequence[Cell]) -> View:
        rows = [list(row) for row in self.grid]
        # The file that keeps the maze may now hold a smaller one.
        inside = [cell for cell in cells if not place_fault(cell, rows)]
        for row, col in inside:
            if brush in "#." and rows[row][col] in "#.":
                rows[row][col] = brush
        free = [(row, col) for row, col in inside if rows[row][col] in (".", brush)]
        if brush in "SG" and free:
            (old_row, old_col), (row, col) = maze.locate(self.grid, brush), free[-1]
            rows[old_row][old_col] = "."
            rows[row][col] = brush
        grid = ["".join(row) for row in rows]
        return self if grid == self.grid else replace(self, grid=grid)

    def with_text(self, text: str, source: str) -> View:
        grid = maze.parse(text, source)
        return self if grid == self.grid else replace(self, grid=grid)

    def opening_step(self, length: int) -> int:
        return length - 1  # Whoever moves a wall wants to see what it did to the path.

    def timelines(self) -> list[Timeline]:
        recording = record_maze(self.search, self.grid)
        title = f"{self.search.__name__}, with a {recording.log.container}"
        timeline = grid_timeline(
            title, recording, board_of(self.grid), [maze.locate(self.grid, "G")]
        )
        legend = {**timeline.legend, **self.legend_of_ends()}
        return [
            replace(
                timeline,
                rules=[RULES, *timeline.rules],
                legend=legend,
                work=work_of(recording, has_a_goal=True),
            )
        ]

    def legend_of_ends(self) -> dict[str, str]:
        """The legend's entries for S and G. In a small maze their letters are enough."""
        return ENDS if is_large(self.grid) else {}
