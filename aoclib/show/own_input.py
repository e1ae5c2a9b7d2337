"""A learner's own input, by path or by upload: both answers, and a picture."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from aoclib.common.files import decode, read_text
from aoclib.common.puzzles import Puzzle
from aoclib.grid import FilePath, GridError, tidy
from aoclib.show.draw import assets
from aoclib.show.panel import Panel, ScriptedWidget, complaint, paragraph
from aoclib.show.player import Player

UPLOAD_LIMIT = 10_000_000  # Just under the size of message that Jupyter accepts.


class Chooser(ScriptedWidget):
    _esm = assets.read("reconnect.js") + assets.read("own_input.js")
    path = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(UPLOAD_LIMIT).tag(sync=True)


class OwnInput(Panel):
    """`.grid` is the grid that was last opened or uploaded."""

    def __init__(self, puzzle: Puzzle, picture: Callable[[Any], Player], path: FilePath) -> None:
        self.puzzle, self.picture, self.path = puzzle, picture, str(path)
        self.player: Player | None = None
        self.open(self.path)

    @property
    def grid(self) -> Any:
        if isinstance(self.outcome, GridError):
            raise GridError(f"there is no grid, as the input could not be read: {self.outcome}")
        return self.outcome

    def open(self, typed: str) -> None:
        path = typed.strip().strip("\"'")  # File managers copy a path with quotes round it.
        # JupyterLab shows paths from the course's folder, which is above the notebook's.
        places = (Path(folder, path) for folder in ("", "..", "../data"))
        path = next((place.as_posix() for place in places if os.path.lexists(place)), path)
        advice = f'To have it here next time, put "{path}" in the code of this cell.'
        self.take(lambda: read_text(path), path, advice if typed != self.path else "")

    def upload(self, name: str, data: bytes | None) -> None:
        """`data` is None for a file that was too large to send."""

        def read() -> str:
            if data is None:
                limit = f"uploads take up to {UPLOAD_LIMIT // 10**6} MB"
                raise GridError(f"{limit}; put it in the data folder and type its path", name)
            return decode(data, name)

        self.take(
            read,
            name,
            "An upload lasts until this cell runs again. To keep it, drag the file into the data "
            f'folder and put "../data/{name}" in the code of this cell.',
        )

    def take(self, read: Callable[[], str], name: str, advice: str) -> None:
        previous, self.player = self.player, None
        try:
            text = tidy(read(), self.puzzle.alphabet, name)
        except GridError as error:
            self.outcome: Any = error
            self.summary, self.html = str(error), complaint(error)
        else:
            self.solve(text, name, advice)
        if "widget" in vars(self):
            self.answers.value = self.html
            self.stage.children = [self.player.widget] if self.player else []
            self.renew_saved_form()
        if previous:
            previous.close()

    def solve(self, text: str, name: str, advice: str) -> None:
        grid = self.outcome = self.puzzle.solver.parse(text, name)
        part1, part2 = self.puzzle.both_parts(text, name)
        self.summary = f"{name} ({len(grid)}x{len(grid[0])}). Part 1: {part1}. Part 2: {part2}."
        try:
            self.player = self.picture(grid)
        except GridError as error:
            advice = f"There is no picture: {error}. {advice}"
        self.html = f"<b>{paragraph(self.summary)}</b>{paragraph(advice)}"

    def on_message(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self.answers.value = paragraph("Reading…")
        self.chooser.path = message.get("path", "")  # What the box holds after a reload.
        if "path" in message:
            self.open(message["path"])
        else:
            self.upload(message["name"], b"".join(buffers) if message["sent"] else None)

    def children(self) -> list[Any]:
        self.chooser = Chooser(path=self.path).add_class("aoc-needs-python")
        self.chooser.on_msg(self.on_message)
        self.answers = ipywidgets.HTML(self.html)
        self.stage = ipywidgets.VBox([self.player.widget] if self.player else [])
        return [self.chooser, self.answers, self.stage]

    def saved_form(self) -> dict[str, Any]:
        picture = self.player.saved_form() if self.player else {"text/html": ""}
        if "text/html" in picture:
            picture["text/html"] = f"<b>{paragraph(self.summary)}</b>{picture['text/html']}"
        return picture

    def close(self) -> None:
        if self.player:
            self.player.close()
        super().close()

    def __repr__(self) -> str:
        return self.summary
