"""A maze or a hunt's grid, kept in a file which other players and the learner may change too."""

from pathlib import Path

from aoclib.common.files import read_text, write_whole
from aoclib.grid import as_text
from aoclib.show.views.view import View

START_AGAIN = "Start again"


class KeptGrid:
    def __init__(self, file: Path, first: str) -> None:
        self.file, self.first = file, first
        self.spare = file.with_stem(f"{file.stem}-before")  # As it was before "Start again".

    def text(self) -> str:
        return read_text(self.file) if self.file.exists() else self.first

    def write(self, text: str) -> None:
        write_whole({self.file: text.encode()}, overwrite=True)

    def current(self, shown: View) -> View:
        """The same view, of the grid that the file now holds."""
        return shown.with_text(self.text(), self.file.name)

    def button_label(self, shown: View) -> str:
        can_bring_back = as_text(shown.grid) == self.first and self.spare.exists()
        return "Bring mine back" if can_bring_back else START_AGAIN

    def started_again(self, shown: View) -> View:
        if self.text() != self.first:
            write_whole({self.spare: self.text().encode()}, overwrite=True)
            self.write(self.first)
        return self.current(shown)

    def brought_back(self, shown: View) -> View:
        if self.text() == self.first:  # If not, they have changed it again in another player.
            self.write(read_text(self.spare))
        return self.current(shown)
