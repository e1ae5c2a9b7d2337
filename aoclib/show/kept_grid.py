"""A maze or a hunt's grid, kept in a file which other players and the learner may change too.

A notebook may travel without that file. So the saved picture carries the grid, our JupyterLab
extension notes it in the cell's metadata, and JupyterLab sends that along when the cell is run.
"""

import json
from pathlib import Path
from urllib.parse import quote

from IPython.core.getipython import get_ipython

from aoclib.common.files import read_text, write_whole
from aoclib.course.source import KEPT_GRIDS
from aoclib.grid import as_text
from aoclib.show.views.view import View

START_AGAIN = "Start again"


def grids_in_the_running_cell() -> dict[str, str]:
    """The text of each grid that this cell's metadata holds, by the name of its file."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return dict(request.get("metadata", {}).get(KEPT_GRIDS, {}))


class KeptGrid:
    def __init__(self, file: Path, first: str) -> None:
        self.file, self.first = file, first
        self.spare = file.with_stem(f"{file.stem}-before")  # As it was before "Start again".
        self.in_the_notebook = grids_in_the_running_cell().get(file.name) or first

    def text(self) -> str:
        return read_text(self.file) if self.file.exists() else self.in_the_notebook

    def note_for_the_notebook(self, shown: View) -> str:
        text = as_text(shown.grid)
        if text == self.first:
            text = ""  # This clears any earlier note, so a new first grid in the code will show.
        grids = json.dumps({self.file.name: text})
        return f'<span data-aoclib-kept="{quote(grids)}"></span>'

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
