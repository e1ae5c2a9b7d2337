"""A maze that is kept in a file, which other players and the learner may change too."""

from pathlib import Path

from aoclib.files import read_text, write_whole
from aoclib.grid import Cell
from aoclib.show.views.view import View


class KeptMaze:
    def __init__(self, file: Path, first: str) -> None:
        self.file, self.first = file, first
        self.set_aside: str | None = None  # The learner's maze, just after they started again.

    def text(self) -> str:
        return read_text(self.file) if self.file.exists() else self.first

    def write(self, text: str) -> None:
        write_whole({self.file: text.encode()}, overwrite=True)

    def current(self, shown: View) -> View:
        """The file has the last word."""
        return shown.with_text(self.text(), self.file.name)

    def clicked(self, shown: View, cell: Cell) -> View:
        """A click asks for the opposite of what is on the screen, which the file may hold."""
        current = self.current(shown)
        if symbol_at(current, cell) != symbol_at(shown, cell):
            return current
        self.set_aside = None
        return current.clicked(cell)

    def started_again(self, shown: View) -> View:
        """Go back to the first maze or, if that was the last thing done, undo it."""
        if self.set_aside is None:
            theirs = self.text()
            self.write(self.first)
            self.set_aside = theirs
        else:
            self.write(self.set_aside)
            self.set_aside = None
        return self.current(shown)

    def button_label(self) -> str:
        return "Start again" if self.set_aside is None else "Bring my walls back"


def symbol_at(view: View, cell: Cell) -> str:
    """Empty if the file now holds a smaller maze."""
    row, col = cell
    is_inside = row < len(view.grid) and col < len(view.grid[0])
    return view.grid[row][col] if is_inside else ""
